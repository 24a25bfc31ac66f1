"""Bounding a view's work on many rows, and saying so."""

from dataclasses import replace

import numpy as np

from pyml.arrays import Indices
from pyml.lab.dataset import Dataset


def some_of(count: int, most: int) -> Indices:
    """Positions from 0 to count − 1: all of them, or always the same `most`, in order."""
    if count <= most:
        return np.arange(count)
    return np.sort(np.random.default_rng(0).choice(count, most, replace=False)).astype(np.intp)


def sampling_note(used: int, count: int) -> str:
    return f"On {used:,} of the {count:,} training rows." if used < count else ""


def with_fewer_rows(data: Dataset, most: int) -> tuple[Dataset, str]:
    """The dataset with at most so many training rows, and a sentence if that left some out."""
    rows = data.train.nonzero()[0]
    if len(rows) <= most:
        return data, ""
    train = np.zeros_like(data.train)
    train[rows[some_of(len(rows), most)]] = True
    return replace(data, train=train), f" Refitted on {most:,} of the {len(rows):,} training rows."
