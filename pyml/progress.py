"""The one hook through which long work reports how far it has come.

    with progress.watch(lambda share: print(f"{share:.0%}")):
        model.fit(X, y)

A model calls `report`, or loops over `each`. Work nested inside a step of `each` reports within
that step's slice, so a forest inside five folds still runs once from 0 to 1.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TypeVar

_Item = TypeVar("_Item")


@dataclass
class _Watch:
    listener: Callable[[float], None]
    start: float = 0.0
    width: float = 1.0
    reached: float = 0.0


_current: ContextVar[_Watch | None] = ContextVar("progress", default=None)


@contextmanager
def watch(listener: Callable[[float], None]) -> Iterator[None]:
    """Call `listener` with a rising share from 0 to 1. If it raises, the work stops."""
    token = _current.set(_Watch(listener))
    try:
        yield
    finally:
        _current.reset(token)


def report(share: float) -> None:
    """Say that this share of the current piece of work is done."""
    if (state := _current.get()) is None:
        return
    overall = state.start + state.width * min(share, 1.0)
    if overall > state.reached:
        state.reached = overall
        state.listener(overall)


@contextmanager
def part(start: float, stop: float) -> Iterator[None]:
    """Let the enclosed work stand for the slice from `start` to `stop` of the current piece."""
    if (state := _current.get()) is None:
        yield
        return
    outer = state.start, state.width
    state.start, state.width = outer[0] + outer[1] * start, outer[1] * (stop - start)
    try:
        yield
    finally:
        state.start, state.width = outer
    report(stop)


def each(items: Sequence[_Item]) -> Iterator[_Item]:
    """Loop over `items`, giving each an equal slice of the current piece of work."""
    for done, item in enumerate(items):
        with part(done / len(items), (done + 1) / len(items)):
            yield item
