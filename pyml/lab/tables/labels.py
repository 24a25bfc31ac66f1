"""Words as classes. Spellings that differ only in case, spaces or a final stop are one class."""

import unicodedata
from collections import Counter
from dataclasses import dataclass

import numpy as np

from pyml.arrays import Indices
from pyml.lab.tables.spelling import NO_VALUE

_UNIFORM = str.maketrans("‘’“”–—", "''\"\"--", " ")


@dataclass(frozen=True, eq=False)
class Classes:
    labels: list[str]  # sorted; each is its class's commonest spelling
    codes: Indices  # each row's position among the labels, or −1
    respelled: dict[str, str]  # the rarer spellings, with the label that each counts as


def find_classes(cells: list[str]) -> Classes:
    counts = Counter(cells)
    absent = NO_VALUE - {"-"} if "+" in counts else NO_VALUE  # a test's result may be + or -
    spellings = [cell for cell, _ in counts.most_common() if cell not in absent]
    keys = _keys(spellings)
    commonest = dict(zip(reversed(keys), reversed(spellings), strict=True))
    ordered = sorted(commonest, key=commonest.__getitem__)
    position = {key: code for code, key in enumerate(ordered)}
    code_of = dict.fromkeys(absent, -1)
    code_of.update(zip(spellings, map(position.__getitem__, keys), strict=True))
    return Classes(
        [commonest[key] for key in ordered],
        np.fromiter(map(code_of.__getitem__, cells), np.intp, len(cells)),
        {
            spelling: commonest[key]
            for spelling, key in zip(spellings, keys, strict=True)
            if spelling != commonest[key]
        },
    )


def _keys(spellings: list[str]) -> list[str]:
    text = unicodedata.normalize("NFKC", "\n".join([*spellings, ""])).casefold()
    return text.translate(_UNIFORM).replace(".\n", "\n").split("\n")[:-1]
