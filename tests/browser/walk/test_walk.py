"""A seeded random walk through the page's controls.

    PYML_WALK_SEEDS=3,4 PYML_WALK_ACTIONS=2000 pytest tests/browser/walk -m slow -s

A seed fixes the moves. What each meets also depends on how far Python has got, so a failure
prints the last actions and the scene.
"""

import os
import random
from collections import Counter
from itertools import count

import pytest

from tests.browser.walk.hand import Hand
from tests.browser.walk.judge import judge
from tests.browser.walk.moves import MOVES

SEEDS = [int(seed) for seed in os.environ.get("PYML_WALK_SEEDS", "1").split(",")]
LENGTH = int(os.environ.get("PYML_WALK_ACTIONS", "250"))
JUDGED_SHARE = 0.15


def walk(page, faults, seed, length):
    page.on("console", lambda line: line.type == "error" and faults.append(line.text))
    page.on("download", lambda download: download.cancel())
    hand, judged = Hand(page), Counter()
    try:
        for step in count():
            hand.random = random.Random(f"{seed} {step}")
            (move,) = hand.random.choices(list(MOVES), MOVES.values())
            judging = hand.random.random() < JUDGED_SHARE
            move(hand)
            done = len(hand.log) >= length
            if judging or done:
                judged[judge(hand)] += 1
            assert not faults
            if done:
                break
    except Exception:
        print(*hand.log[-40:], str(hand.scene())[:3000], sep="\n")
        raise
    print(f"Seed {seed}: {len(hand.log)} actions, judged {dict(judged)}")
    assert judged["picture"] > 0


def test_a_short_walk_meets_no_error_stale_picture_or_lost_work(lab, page_faults):
    walk(lab.page, page_faults, seed=0, length=40)


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
def test_a_long_walk_meets_no_error_stale_picture_or_lost_work(lab, page_faults, seed):
    walk(lab.page, page_faults, seed, LENGTH)


@pytest.mark.slow
@pytest.mark.parametrize("task", ["Classifier", "Regressor"])
def test_the_judge_notices_the_picture_of_an_earlier_setting(lab, task):
    hand = Hand(lab.page)
    hand.set({"model": {"name": f"KNeighbors{task}", "params": {"n_neighbors": 3}}})
    earlier = hand.pixels()
    hand.set({"model": {"name": f"KNeighbors{task}", "params": {"n_neighbors": 60}}})
    assert judge(hand) == "picture"
    hand.pixels = lambda: earlier
    with pytest.raises(AssertionError, match="another model"):
        judge(hand)
