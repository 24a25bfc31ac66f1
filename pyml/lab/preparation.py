"""Filling, scaling, encoding and word counts, chosen for the model.

They are steps of the model's pipeline, so they learn from training rows alone, in every fold. The
prepared columns are always the numbers, then the categories, then the words.
"""

from dataclasses import dataclass, field
from typing import Any, ClassVar, Self

import numpy as np

from pyml.arrays import Data
from pyml.base import Transformer
from pyml.impute import SimpleImputer
from pyml.lab.catalogue.entries import Diet
from pyml.lab.dataset import Dataset
from pyml.lab.fields import Field
from pyml.parameters import estimator
from pyml.pipeline import make_pipeline
from pyml.preprocessing import OneHotEncoder, StandardScaler

MOST_CATEGORIES = 50  # one-hot columns for one feature; the rarest share the last
FEW_WORDS = 200  # for the models that need every cell stored


@estimator
class Texts(Transformer):
    """From a text column's codes back to its texts."""

    column: Field = field(kw_only=False)

    _allows_nan: ClassVar[bool] = True

    def fit(self, X: Data, y: Data = None) -> Self:
        self.fitted_ = True
        return self

    def transform(self, X: Data) -> list[str]:
        return [text or "" for text in self.column.decode(np.ravel(X))]


@dataclass(frozen=True)
class Preparation:
    transformer: Any  # None if X is used as it is
    sentences: list[str]  # what it does, for the user
    categorical: list[int]  # the prepared columns that hold a category's code
    first_word: int | None  # the first prepared column that counts a word, where that is known


def prepare(data: Dataset, diet: Diet, *, scale: bool) -> Preparation:
    if diet.raw:
        return Preparation(None, [], [], None)
    numbers, categories, texts = (
        data.columns("number", "date"),
        data.columns("category"),
        data.columns("text"),
    )
    sparse = bool(texts) and diet.words != "few"
    keeps_gaps = diet.gaps and not sparse
    sentences: list[str] = []
    for_numbers = _for_numbers(data, numbers, keeps_gaps, scale, sentences)
    if not categories and not texts:
        return Preparation(for_numbers, sentences, [], None)

    from pyml.compose import ColumnTransformer

    parts: list[tuple[str, Any, Any]] = (
        [("numbers", for_numbers or "passthrough", numbers)] if numbers else []
    )
    if categories:
        parts.append(
            (
                "categories",
                _for_categories(data, categories, diet, keeps_gaps, sentences),
                categories,
            )
        )
    for place, column in enumerate(texts):
        parts.append((f"words{place + 1}", _for_text(data.fields[column], diet, sentences), column))
    transformer = ColumnTransformer(parts, sparse_threshold=float(sparse))
    if diet.categories != "codes":
        return Preparation(transformer, sentences, [], None)
    end = len(numbers) + len(categories)
    return Preparation(
        transformer, sentences, list(range(len(numbers), end)), end if texts else None
    )


def term_names(transformer: Any, data: Dataset) -> list[tuple[Field, str | None]]:
    """Each prepared column's feature, and the category or word that it stands for, if any."""
    if not hasattr(transformer, "transformers_"):
        return [(each, None) for each in data.fields]
    terms: list[tuple[Field, str | None]] = []
    for _, part, columns in transformer.transformers_:
        if isinstance(columns, int):
            terms += [(data.fields[columns], word) for word in part[-1].get_feature_names_out()]
        elif isinstance(part, OneHotEncoder):
            for name in part.get_feature_names_out([str(column) for column in columns]):
                column, _, code = name.partition("_")
                each = data.fields[int(column)]
                terms.append(
                    (
                        each,
                        "other"
                        if code == "infrequent"
                        else each.decode(np.array([float(code)]))[0] or "missing",
                    )
                )
        else:
            terms += [(data.fields[column], None) for column in columns]
    return terms


def spell_term(each: Field, value: str | None) -> str:
    if value is None:
        return each.name
    return f"{each.name}: “{value}”" if each.kind == "text" else f"{each.name} = {value}"


def _for_numbers(
    data: Dataset, columns: list[int], keeps_gaps: bool, scale: bool, sentences: list[str]
) -> Any:
    gappy = [column for column in columns if data.gaps[column]]
    steps: list[Any] = []
    if gappy:
        how = "are left for the model to handle" if keeps_gaps else "are filled with the mean"
        sentences.append(f"Missing values of {_listed(data, gappy)} {how}.")
    if not keeps_gaps and (gappy or data.is_table):
        steps.append(SimpleImputer())
    if scale and columns:
        steps.append(StandardScaler())
        sentences.append("Numbers are standardised to mean 0 and spread 1.")
    if dates := data.columns("date"):
        sentences.append(f"Dates ({_listed(data, dates)}) count in years.")
    return make_pipeline(*steps) if steps else None


def _for_categories(
    data: Dataset, columns: list[int], diet: Diet, keeps_gaps: bool, sentences: list[str]
) -> Any:
    names, gappy = _listed(data, columns), data.gaps[columns].any()
    if diet.categories == "codes":
        filled = " A missing one counts as the commonest." if gappy and not keeps_gaps else ""
        sentences.append(f"Categories ({names}) are used as they are.{filled}")
        return "passthrough" if keeps_gaps else SimpleImputer(strategy="most_frequent")
    contrasts = diet.categories == "contrasts"
    sentences.append(
        f"Categories ({names}) get a 0/1 column for each value{' but the first' * contrasts}."
        + " Missing counts as a value." * bool(gappy)
    )
    many = any(len(data.fields[column].labels) >= MOST_CATEGORIES for column in columns)
    if many:
        sentences.append(f"Beyond {MOST_CATEGORIES} values, the rarest share one column.")
    return OneHotEncoder(
        drop="first" if contrasts else None,
        sparse_output=False,
        max_categories=MOST_CATEGORIES if many else None,
    )


def _for_text(column: Field, diet: Diet, sentences: list[str]) -> Any:
    from pyml.feature_extraction.text import CountVectorizer, TfidfVectorizer

    counter, words = {
        "counts": (CountVectorizer(), "a count of each word"),
        "tf-idf": (TfidfVectorizer(), "a weight for each word (tf-idf)"),
        "few": (
            TfidfVectorizer(max_features=FEW_WORDS),
            f"a weight for each of its {FEW_WORDS} commonest words (tf-idf)",
        ),
    }[diet.words]
    sentences.append(f'The text in "{column.name}" becomes {words}.')
    return make_pipeline(Texts(column), counter)


def _listed(data: Dataset, columns: list[int]) -> str:
    names = [f'"{data.fields[column].name}"' for column in columns[:4]]
    if len(columns) > 4:
        names[3] = f"{len(columns) - 3:,} more"
    return f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else names[0]
