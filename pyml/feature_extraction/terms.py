"""From a document to its terms: clean the text, split it into words, and join runs of them.

"Win a FREE prize"  →  win, free, prize  →  win, free, prize, win free, free prize
"""

import re
import unicodedata
from collections.abc import Callable, Sequence
from numbers import Integral
from typing import Any, Literal

from pyml.arrays import Data
from pyml.base import Transformer
from pyml.feature_extraction.stop_words import ENGLISH_STOP_WORDS
from pyml.parameters import check_parameters, estimator


@estimator
class TermReader(Transformer):
    lowercase: bool = True
    strip_accents: Literal["ascii", "unicode"] | None = None
    preprocessor: Callable[[str], str] | None = None
    tokenizer: Callable[[str], list[str]] | None = None
    token_pattern: str | None = r"(?u)\b\w\w+\b"
    stop_words: Data = None
    ngram_range: tuple[int, int] | list[int] = (1, 1)
    analyzer: Literal["word", "char", "char_wb"] | Callable[[Any], list[str]] = "word"

    def build_analyzer(self) -> Callable[[str], list[str]]:
        """The function that gives a document's terms."""
        check_parameters(self)
        if callable(self.analyzer):
            return self.analyzer
        clean, sizes = self.preprocessor or self._clean, self._sizes()
        if self.analyzer == "char":
            return lambda text: _runs(re.sub(r"\s\s+", " ", clean(text)), sizes)
        if self.analyzer == "char_wb":
            return lambda text: [run for w in clean(text).split() for run in _within(w, sizes)]
        split, stop = self.tokenizer or self._pattern().findall, self._stop_words()

        def terms(text: str) -> list[str]:
            words = split(clean(text))
            if stop:
                words = [word for word in words if word not in stop]
            return words if sizes == range(1, 2) else list(map(" ".join, _runs(words, sizes)))

        return terms

    def _clean(self, text: str) -> str:
        if self.lowercase:
            text = text.lower()
        if self.strip_accents is None or text.isascii():
            return text
        text = unicodedata.normalize("NFKD", text)  # é becomes e and an accent
        if self.strip_accents == "ascii":
            return text.encode("ascii", "ignore").decode()
        return "".join(letter for letter in text if not unicodedata.combining(letter))

    def _sizes(self) -> range:
        pair = self.ngram_range
        whole = len(pair) == 2 and all(isinstance(end, Integral) for end in pair)
        if not (whole and 1 <= pair[0] <= pair[1]):
            raise ValueError(
                f"ngram_range is {pair!r} but must be the fewest and the most words in a term, "
                "such as (1, 2)."
            )
        return range(pair[0], pair[1] + 1)

    def _pattern(self) -> re.Pattern[str]:
        try:
            pattern = re.compile(self.token_pattern or "")
        except re.error as error:
            raise ValueError(f"token_pattern is {self.token_pattern!r}: {error}.") from None
        if not self.token_pattern or pattern.groups > 1:
            raise ValueError(
                f"token_pattern is {self.token_pattern!r} but must be a regular expression with "
                "at most one group. Or give a tokenizer."
            )
        return pattern

    def _stop_words(self) -> frozenset[str]:
        words = () if self.stop_words is None else self.stop_words
        if isinstance(words, str) and words == "english":
            return ENGLISH_STOP_WORDS
        if isinstance(words, str) or not hasattr(words, "__iter__"):
            raise ValueError(
                f"stop_words is {words!r} but must be 'english' or a list of words. "
                "Or set max_df to leave out the commonest words."
            )
        return frozenset(words)


def _runs(items: Sequence[str], sizes: range) -> list[Any]:
    """Every run of neighbouring words, or of neighbouring letters, of these lengths."""
    return [items[at : at + size] for size in sizes for at in range(len(items) - size + 1)]


def _within(word: str, sizes: range) -> list[str]:
    """The runs of letters in a word with a space on each side. A short word counts once, whole."""
    padded = f" {word} "
    return _runs(padded, sizes) or [padded]
