"""Documents as bags of words: one row for each document, and one column for each term."""

from pyml.feature_extraction.counts import CountVectorizer
from pyml.feature_extraction.stop_words import ENGLISH_STOP_WORDS
from pyml.feature_extraction.tfidf import TfidfTransformer, TfidfVectorizer

__all__ = ["ENGLISH_STOP_WORDS", "CountVectorizer", "TfidfTransformer", "TfidfVectorizer"]
