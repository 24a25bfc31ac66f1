"""Conditions mean what the guide says, and the checker finds what is untrue."""

import re

import numpy as np
import pytest

from pyml.datasets import EXAMPLES
from pyml.lab.lessons.quantities import NAMED
from web.build import lessons
from web.build.paths import ROOT, WEB

# A stump parts these at x₁ = 3.5, and gets only the last training point wrong.
STUMP = """
data:
  X: [[1, 0], [2, 0], [3, 0], [4, 0], [5, 0], [6, 0], [7, 0], [8, 0], [0, 0], [9, 0]]
  y: [a, a, a, b, b, b, b, a, a, a]
  test: [8, 9]
model: { name: DecisionTreeClassifier, params: { max_depth: 1 } }
focus: { x: 5, y: 0 }
panel: { view: tree }
"""
TRUE = """
train = 7 / 8
train ~ 88%
train_loss ~ 0.125
test_loss = 1 - test
abs(test - train) = 37.5%
-1 + 2 * (1 + 2) = 5
train_points + test_points = added_points
leaves = 2 or depth = 9
prediction = "b"
probability = 80%
fitted.classes_.1 = "b"
settings.min_samples_leaf = 1
settings.max_leaf_nodes = none
option.node = none
view = "tree"
expected = none
data.y has "a"
"""
FALSE = """
train ~ 87.0%
train > 87.5%
train < 87.5%
expected < 1
expected >= 1
support_vectors > 0
1 / removed_points > 0
model < 1
model != "DecisionTreeClassifier"
sentence has "no such words"
cell.99.0 > 0
"""


@pytest.fixture
def moments(tmp_path):
    def of(text):
        path = tmp_path / "lesson.md"
        path.write_text(text, "utf-8")
        (lesson,) = lessons.read([path])
        assert "mistake" not in lesson, lesson["mistake"]
        return [moment for step in lesson["steps"] for moment in lessons.moments(step)]

    return of


def step(scene, rest=""):
    return f"# Title\n## Step\n```scene\n{scene}\n```\n{rest}"


def test_exactly_the_false_claims_are_reported(moments):
    (moment,) = moments(step(STUMP, f"```claims{TRUE}{FALSE}```"))
    reported = [re.match(r"Line \d+: (.*) is false", fault)[1] for fault in moment.faults()]
    assert reported == FALSE.strip().splitlines()


def test_a_task_must_start_unsolved_and_end_solved(moments):
    solution = "### Solution\n```scene\nmodel: { params: { max_depth: 2 } }\n```"
    start, solved = moments(step(STUMP, f"### Task\n```goal\nleaves = 2\n```\n{solution}"))
    assert "starts solved" in start.faults()[0]
    assert "misses the goal" in solved.faults()[0]


def test_a_view_that_does_not_draw_is_reported(moments):
    (moment,) = moments(step("model: { name: SVC }\npanel: { view: tree }"))
    assert "does not draw" in moment.faults()[0]


@pytest.mark.parametrize("example", ["moons", "sine"])
def test_the_expected_score_is_that_on_many_fresh_rows(moments, example):
    (moment,) = moments(step(f"data: {{ generator: {example}, noise: 0.3 }}"))
    X, y = EXAMPLES[example].distribution(0.3).sample(40_000, random_state=1)
    y = np.array(["A", "B"])[y] if example == "moons" else y
    score = moment.quantities.fit.model.score(X, y)
    assert moment.quantities.value("expected") == pytest.approx(score, abs=0.01)


def test_the_guides_example_is_sound_and_every_quantity_is_known_and_described(moments):
    guide = (ROOT / "docs/writing-lessons.md").read_text("utf-8")
    example = guide.split("````")[1].removeprefix("markdown\n")
    assert [moment.faults() for moment in moments(example)] == [[]] * 4
    on_the_page = (WEB / "src/lessons/format/quantities.js").read_text("utf-8")
    assert set(re.findall(r"^  (\w+): \{", on_the_page, re.MULTILINE)) == set(NAMED)
    assert [name for name in NAMED if not re.search(rf"`{name}[`.]", guide)] == []
