"""What each lesson says is true of its scenes."""

import pytest

from web.build import lessons
from web.build.paths import LESSONS

PATHS = sorted(LESSONS.glob("*.md"))


@pytest.fixture(scope="module")
def parsed():
    return dict(zip(PATHS, lessons.read(PATHS), strict=True))


@pytest.mark.parametrize("path", PATHS, ids=lambda path: path.stem)
def test_claims_hold_views_draw_and_tasks_start_unsolved_and_can_be_solved(parsed, path):
    lesson = parsed[path]
    assert "mistake" not in lesson, lesson["mistake"]
    moments = (moment for step in lesson["steps"] for moment in lessons.moments(step))
    faults = [fault for moment in moments for fault in moment.faults()]
    assert not faults, "\n".join(faults)


def test_the_lessons_between_them_use_every_view(parsed):
    steps = [step for lesson in parsed.values() for step in lesson.get("steps", [])]
    used = {moment.view.name for step in steps for moment in lessons.moments(step) if moment.view}
    unused = sorted(set(lessons.views()) - used)
    assert not unused, f"No lesson opens: {', '.join(unused)}"
