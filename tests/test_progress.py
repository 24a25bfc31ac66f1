import pytest

from pyml import progress


def test_nested_work_runs_once_from_zero_to_one():
    seen = []
    with progress.watch(seen.append):
        for _ in progress.each("ab"):
            for _ in progress.each("xy"):
                progress.report(0.5)
    assert seen == [step / 8 for step in range(1, 9)]


def test_the_share_never_falls_or_passes_the_end_of_its_part():
    seen = []
    with progress.watch(seen.append), progress.part(0.5, 0.75):
        for share in (0.5, 0.25, 0.5, 9):
            progress.report(share)
    assert seen == [0.625, 0.75]


def test_leaving_a_loop_early_gives_back_the_outer_slice():
    seen = []
    with progress.watch(seen.append):
        for _ in progress.each(range(10)):
            break
        progress.report(0.5)
    assert seen == [0.5]


def test_a_listener_that_raises_stops_the_work_and_is_then_forgotten():
    def stop(share):
        raise KeyboardInterrupt

    done = []
    with pytest.raises(KeyboardInterrupt), progress.watch(stop):
        done.extend(progress.each("abc"))
    assert done == ["a"]
    assert list(progress.each("abc")) == ["a", "b", "c"]
