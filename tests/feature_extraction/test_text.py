import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from pyml import progress
from pyml.exceptions import NotFittedError
from pyml.feature_extraction.text import CountVectorizer, TfidfTransformer, TfidfVectorizer
from pyml.sparse import SparseMatrix

MESSAGES = ["Win a FREE prize, win!", "", "free lunch"]
both = pytest.mark.parametrize("Vectorizer", [CountVectorizer, TfidfVectorizer])


def test_words_are_counted_in_sorted_columns():
    words = CountVectorizer()
    counts = words.fit_transform(iter(MESSAGES))
    assert list(words.get_feature_names_out()) == ["free", "lunch", "prize", "win"]
    assert_array_equal(counts.toarray(), [[1, 0, 1, 2], [0, 0, 0, 0], [1, 1, 0, 0]])
    assert_array_equal(
        words.transform([b"unknown lunch", "nothing"]).toarray(), [[0, 1, 0, 0], [0] * 4]
    )
    assert [list(row) for row in words.inverse_transform(counts)] == [
        ["free", "prize", "win"],
        [],
        ["free", "lunch"],
    ]


def test_tfidf_follows_its_formula():
    row = np.array([1 + np.log(4 / 3), 0, 1 + np.log(2), 2 * (1 + np.log(2))])
    assert_allclose(
        TfidfVectorizer().fit_transform(MESSAGES).toarray()[:2],
        [row / np.linalg.norm(row), 0 * row],
    )


def test_a_stored_zero_is_not_an_occurrence():
    stored = SparseMatrix.from_dense(np.ones((2, 2))).with_data(np.array([1.0, 0, 2, 0]))
    weights = TfidfTransformer(sublinear_tf=True, smooth_idf=False).fit_transform(stored)
    assert_allclose(weights.toarray(), [[1, 0], [1, 0]])


def test_equally_common_terms_are_kept_in_sorted_order():
    assert CountVectorizer(max_features=3).fit(MESSAGES).vocabulary_ == {
        "free": 0,
        "lunch": 1,
        "win": 2,
    }


def test_a_given_vocabulary_keeps_its_order_and_needs_no_fit():
    assert_array_equal(
        CountVectorizer(vocabulary=["win", "free"]).transform(MESSAGES[:1]), [[2, 1]]
    )


@both
def test_refitting_pickling_and_a_column_of_documents_change_nothing(Vectorizer):
    refitted = pickle.loads(pickle.dumps(Vectorizer().fit(["other words"]).fit(MESSAGES)))
    column = np.array(MESSAGES)[:, None]
    assert_allclose(
        refitted.transform(column).toarray(), Vectorizer().fit_transform(MESSAGES).toarray()
    )


def test_many_documents_and_terms_stay_sparse_and_report_progress():
    shares, many = [], 50_000  # rows × terms is beyond 32 bits
    with progress.watch(shares.append):
        counts = CountVectorizer().fit_transform([f"w{i:05}" for i in range(many)])
    assert_array_equal(counts.indices, np.arange(many))
    assert len(shares) > 10
    assert shares[-1] == 1


@both
@pytest.mark.parametrize(
    ("settings", "documents", "message"),
    [
        ({}, "one text", "list of documents"),
        ({}, [], "no documents"),
        ({}, ["fine", np.nan], "Document 1 is nan"),
        ({}, np.array([["aa", "bb"]]), "one column"),
        ({}, ["a b", "?"], "empty vocabulary"),
        ({"stop_words": "french"}, MESSAGES, "list of words"),
        ({"min_df": 3}, MESSAGES, "Lower min_df"),
        ({"max_df": 1.5}, MESSAGES, "max_df is 1.5"),
        ({"ngram_range": (2, 1)}, MESSAGES, "ngram_range is"),
        ({"token_pattern": "("}, MESSAGES, "token_pattern is"),
        ({"token_pattern": "(a)(b)"}, MESSAGES, "one group"),
        ({"vocabulary": ["a", "b", "a"]}, MESSAGES, "none twice"),
    ],
)
def test_bad_input_is_named(Vectorizer, settings, documents, message):
    with pytest.raises(ValueError, match=message):
        Vectorizer(**settings).fit(documents)


@both
def test_an_unfitted_vectorizer_says_so(Vectorizer):
    with pytest.raises(NotFittedError):
        Vectorizer().transform(MESSAGES)


def test_english_stop_words_leave_the_words_with_content():
    vectorizer = CountVectorizer(stop_words="english").fit(["They didn't find the fire in Rome"])
    assert vectorizer.get_feature_names_out().tolist() == ["find", "fire", "rome"]
