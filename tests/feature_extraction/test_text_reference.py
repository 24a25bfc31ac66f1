import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.sparse import csr_array
from sklearn import naive_bayes as their_bayes
from sklearn.feature_extraction import text as theirs
from sklearn.model_selection import GridSearchCV, cross_val_score, train_test_split
from sklearn.pipeline import make_pipeline

from pyml.feature_extraction import text as ours
from pyml.naive_bayes import BernoulliNB, MultinomialNB

AWKWARD = [
    "Crème  brûlée\tİstanbul ½",
    "ΑΘΗΝΑ naïve ﬁsh 東京",
    "a",
    "",
    "x_y it's 3.14\n\nthe end the",
]


@pytest.fixture(scope="module")
def sms(reference_data):
    lines = (
        (reference_data / "tables/SMSSpamCollection").read_text("utf-8").rstrip("\n").split("\n")
    )
    labels, messages = zip(*(line.split("\t", 1) for line in lines), strict=True)
    return list(messages), np.array(labels)


def assert_same(name, settings, train, test):
    found, expected = getattr(ours, name)(**settings), getattr(theirs, name)(**settings)
    for method, documents in [("fit_transform", train), ("transform", test)]:
        X, reference = getattr(found, method)(documents), getattr(expected, method)(documents)
        assert abs(csr_array((X.data, X.indices, X.indptr), X.shape) - reference).max() < 1e-12
    assert found.vocabulary_ == expected.vocabulary_
    assert_array_equal(found.get_feature_names_out(), expected.get_feature_names_out())


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("CountVectorizer", {}),
        ("CountVectorizer", {"ngram_range": (1, 2), "stop_words": ["to", "you"], "min_df": 3}),
        ("CountVectorizer", {"binary": True, "lowercase": False, "min_df": 0.001, "max_df": 0.05}),
        ("CountVectorizer", {"max_features": 10, "max_df": 1000}),
        ("TfidfVectorizer", {}),
        ("TfidfVectorizer", {"norm": "l1", "sublinear_tf": True, "smooth_idf": False}),
        ("TfidfVectorizer", {"norm": None, "use_idf": False, "strip_accents": "unicode"}),
    ],
)
def test_equals_scikit_learn_on_the_sms_collection(sms, name, settings):
    assert_same(name, settings, sms[0], [*sms[0][:200], *AWKWARD])


@pytest.mark.parametrize(
    "settings",
    [
        {"strip_accents": "unicode", "ngram_range": (2, 3)},
        {"strip_accents": "ascii"},
        {"analyzer": "char", "ngram_range": (1, 3)},
        {"analyzer": "char_wb", "ngram_range": (2, 5)},
        {"analyzer": "char_wb", "ngram_range": (4, 6)},
        {"analyzer": str.split},
        {"tokenizer": str.split, "preprocessor": str.upper, "token_pattern": None},
        {"token_pattern": r"(\w)\w*"},
        {"vocabulary": {"the": 1, "never": 0}},
    ],
)
@pytest.mark.parametrize("name", ["CountVectorizer", "TfidfVectorizer"])
def test_every_way_of_finding_terms_equals_scikit_learn(name, settings):
    assert_same(name, settings, AWKWARD, ["the brûlée, the END"])


def test_the_transformer_equals_scikit_learn():
    counts = np.random.default_rng(0).poisson(0.5, (20, 8))
    expected = theirs.TfidfTransformer().fit_transform(counts).toarray()
    for form in (counts, csr_array(counts)):
        assert_allclose(ours.TfidfTransformer().fit_transform(form).toarray(), expected)


def test_works_inside_scikit_learns_pipeline_and_search(sms):
    messages, labels = sms[0][:1500], sms[1][:1500]
    scores = []
    for text, Model in [(ours, MultinomialNB), (theirs, their_bayes.MultinomialNB)]:
        pipeline = make_pipeline(text.CountVectorizer(), text.TfidfTransformer(), Model())
        search = GridSearchCV(pipeline, {"multinomialnb__alpha": [0.1, 1]}, cv=2)
        scores.append(search.fit(messages, labels).cv_results_["mean_test_score"])
    assert_allclose(*scores)


def test_scikit_learns_splitters_take_the_sparse_matrix(sms):
    messages, labels = sms
    X, reference = (text.CountVectorizer().fit_transform(messages) for text in (ours, theirs))
    expected = cross_val_score(their_bayes.BernoulliNB(), reference, labels)
    assert_allclose(cross_val_score(BernoulliNB(), X, labels), expected)
    X_train, X_test, y_train, y_test = train_test_split(X, labels, random_state=0)
    assert MultinomialNB().fit(X_train, y_train).score(X_test, y_test) > 0.97
