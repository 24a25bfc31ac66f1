from pyml.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from pyml.feature_extraction.text import CountVectorizer, TfidfTransformer, TfidfVectorizer
from pyml.naive_bayes import BernoulliNB, CategoricalNB, GaussianNB, MixedNB, MultinomialNB
from tests.specimens import Specimen

SPECIMENS = [
    Specimen(GaussianNB(), shortcut=True, unit_free=True),
    Specimen(MultinomialNB(), shortcut=True, takes="counts"),
    Specimen(BernoulliNB(), shortcut=True),
    Specimen(CategoricalNB(), shortcut=True, takes="counts"),
    Specimen(MixedNB(), shortcut=True, unit_free=True),
    Specimen(LinearDiscriminantAnalysis(), shortcut=True, unit_free=True),
    Specimen(LinearDiscriminantAnalysis(shrinkage="auto"), shortcut=True, unit_free=True),
    Specimen(QuadraticDiscriminantAnalysis(), shortcut=True, unit_free=True),
    Specimen(QuadraticDiscriminantAnalysis(shrinkage=0.2, reg_param=0.1), shortcut=True),
    Specimen(CountVectorizer(), takes="text"),
    Specimen(TfidfVectorizer(), takes="text"),
    Specimen(TfidfTransformer(), takes="counts"),
]
