"""Words as classes. Spellings that differ only in spaces or a final stop are one class.

So are those that differ only in case, unless the case is what tells the labels apart.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from pyml.arrays import Indices
from pyml.lab.tables.spelling import NO_VALUE

_UNIFORM = str.maketrans("‘’“”–—", "''\"\"--", " ")
_PAIRS = re.compile(r"(?:([^\W\d_])/?\1)+")  # aa, a/a, aabb


@dataclass(frozen=True, eq=False)
class Classes:
    labels: list[str]  # sorted; each is its class's commonest spelling
    keys: list[str]
    codes: Indices  # each row's position among the labels, or −1
    respelled: dict[str, str]  # the rarer spellings, with the label that each counts as
    match_case: bool

    def with_cells(self, cells: Mapping[int, str], rows: int) -> "Classes":
        """The classes once these rows have been rewritten, without reading the others again."""
        label_of = dict(zip(self.keys, self.labels, strict=True))
        position = {key: code for code, key in enumerate(self.keys)}
        codes = np.concatenate([self.codes, np.full(rows - len(self.codes), -1, dtype=np.intp)])
        for row, cell in cells.items():
            key = label_key(cell, self.match_case)
            if cell in NO_VALUE and key not in label_of:
                codes[row] = -1
            else:
                label_of.setdefault(key, cell)
                codes[row] = position.setdefault(key, len(position))
        counts = np.bincount(codes + 1, minlength=len(position) + 1)[1:].tolist()
        keys = _in_order({key: label_of[key] for key, code in position.items() if counts[code]})
        moved = np.full(len(position) + 1, -1, dtype=np.intp)
        moved[[position[key] for key in keys]] = np.arange(len(keys))
        return replace(self, labels=[label_of[key] for key in keys], keys=keys, codes=moved[codes])


def find_classes(cells: list[str], match_case: bool | None) -> Classes:
    """With None for `match_case`, the cells decide."""
    counts = Counter(cells)
    absent = NO_VALUE - {"-"} if "+" in counts else NO_VALUE  # a test's result may be + or -
    spellings = [cell for cell, _ in counts.most_common() if cell not in absent]
    keys = _keys(spellings, bool(match_case))
    if match_case is None and (match_case := _case_has_meaning(spellings, keys)):
        keys = _keys(spellings, match_case)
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
        bool(match_case),
    )


def _case_has_meaning(spellings: list[str], keys: list[str]) -> bool:
    """Whether the labels are genotypes (AA, Aa, aa), or short codes with no other difference."""
    different = set(keys)
    if len(different) == len(keys):
        return False
    if len(different) == 1 and len(keys[0]) <= 2:  # A and a, or mM and MM
        return True
    mixed = any(not (spelling.islower() or spelling.isupper()) for spelling in spellings)
    return mixed and all(map(_PAIRS.fullmatch, different))


def label_key(text: str, match_case: bool = False) -> str:
    """What the spellings of one label have in common."""
    return _keys([" ".join(text.split())], match_case)[0]


def key_among(labels: Sequence[str]) -> Callable[[str], str]:
    """`label_key`, as it must be to tell these labels apart."""
    return partial(label_key, match_case=len(set(map(label_key, labels))) < len(labels))


def _keys(spellings: list[str], match_case: bool) -> list[str]:
    text = unicodedata.normalize("NFKC", "\n".join([*spellings, ""]))
    text = text if match_case else text.casefold()
    return text.translate(_UNIFORM).replace(".\n", "\n").split("\n")[:-1]


def _in_order(label_of: dict[str, str]) -> list[str]:
    """The keys, sorted by their labels. If all are numbers, 2 comes before 10."""
    try:
        return sorted(label_of, key=lambda key: float(label_of[key]))
    except ValueError:
        return sorted(label_of, key=label_of.__getitem__)
