"""Turn things that are not tables into columns of numbers. See `pyml.feature_extraction.text`."""

from pyml.feature_extraction.text import CountVectorizer, TfidfTransformer, TfidfVectorizer

__all__ = ["CountVectorizer", "TfidfTransformer", "TfidfVectorizer"]
