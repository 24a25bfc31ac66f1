"""Words as classes. Spellings that differ only in case, spaces or a final stop are one class."""

import unicodedata
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from pyml.arrays import Indices
from pyml.lab.tables.spelling import NO_VALUE

_UNIFORM = str.maketrans("‘’“”–—", "''\"\"--", " ")


@dataclass(frozen=True, eq=False)
class Classes:
    labels: list[str]  # sorted; each is its class's commonest spelling
    keys: list[str]
    codes: Indices  # each row's position among the labels, or −1
    respelled: dict[str, str]  # the rarer spellings, with the label that each counts as

    def with_cells(self, cells: Mapping[int, str], rows: int) -> "Classes":
        """The classes once these rows have been rewritten, without reading the others again."""
        label_of = dict(zip(self.keys, self.labels, strict=True))
        position = {key: code for code, key in enumerate(self.keys)}
        codes = np.concatenate([self.codes, np.full(rows - len(self.codes), -1, dtype=np.intp)])
        for row, cell in cells.items():
            key = label_key(cell)
            if cell in NO_VALUE and key not in label_of:
                codes[row] = -1
            else:
                label_of.setdefault(key, cell)
                codes[row] = position.setdefault(key, len(position))
        counts = np.bincount(codes + 1, minlength=len(position) + 1)[1:].tolist()
        keys = _in_order({key: label_of[key] for key, code in position.items() if counts[code]})
        moved = np.full(len(position) + 1, -1, dtype=np.intp)
        moved[[position[key] for key in keys]] = np.arange(len(keys))
        return Classes([label_of[key] for key in keys], keys, moved[codes], self.respelled)


def find_classes(cells: list[str]) -> Classes:
    counts = Counter(cells)
    absent = NO_VALUE - {"-"} if "+" in counts else NO_VALUE  # a test's result may be + or -
    spellings = [cell for cell, _ in counts.most_common() if cell not in absent]
    keys = _keys(spellings)
    commonest = dict(zip(reversed(keys), reversed(spellings), strict=True))
    ordered = _in_order(commonest)
    position = {key: code for code, key in enumerate(ordered)}
    code_of = dict.fromkeys(absent, -1)
    code_of.update(zip(spellings, map(position.__getitem__, keys), strict=True))
    return Classes(
        [commonest[key] for key in ordered],
        ordered,
        np.fromiter(map(code_of.__getitem__, cells), np.intp, len(cells)),
        {
            spelling: commonest[key]
            for spelling, key in zip(spellings, keys, strict=True)
            if spelling != commonest[key]
        },
    )


def label_key(text: str) -> str:
    """What the spellings of one label have in common."""
    return _keys([" ".join(text.split())])[0]


def _keys(spellings: list[str]) -> list[str]:
    text = unicodedata.normalize("NFKC", "\n".join([*spellings, ""])).casefold()
    return text.translate(_UNIFORM).replace(".\n", "\n").split("\n")[:-1]


def _in_order(label_of: dict[str, str]) -> list[str]:
    """The keys, sorted by their labels. If all are numbers, 2 comes before 10."""
    try:
        return sorted(label_of, key=lambda key: float(label_of[key]))
    except ValueError:
        return sorted(label_of, key=label_of.__getitem__)
