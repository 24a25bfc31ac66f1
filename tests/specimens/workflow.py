from pyml.compose import ColumnTransformer, TransformedTargetRegressor
from pyml.dummy import DummyClassifier, DummyRegressor
from pyml.impute import SimpleImputer
from pyml.model_selection import GridSearchCV
from pyml.pipeline import make_pipeline
from pyml.preprocessing import (
    LabelEncoder,
    MaxAbsScaler,
    MinMaxScaler,
    OneHotEncoder,
    OrderedTargetEncoder,
    OrdinalEncoder,
    PolynomialFeatures,
    RobustScaler,
    SplineTransformer,
    StandardScaler,
)
from pyml.svm import SVC, SVR
from tests.specimens import WEIGHT_CHECKS, Specimen

FITS_IN_PLACE = dict.fromkeys(
    ["check_dont_overwrite_parameters", "check_estimators_overwrite_params"],
    "A pipeline fits the steps it was given, as scikit-learn's does.",
)
UNWEIGHTED = "As in scikit-learn, the weights reach the regressor but not the scaler."
ORDERED = dict.fromkeys(
    ["check_transformer_general", "check_transformer_data_not_an_array"],
    "fit_transform shows a row only the rows before it, so it must differ from transform.",
)

SPECIMENS = [
    Specimen(StandardScaler(), unit_free=True),
    Specimen(MinMaxScaler(), unit_free=True),
    Specimen(MaxAbsScaler()),
    Specimen(RobustScaler(), unit_free=True),
    Specimen(SimpleImputer()),
    Specimen(SimpleImputer(strategy="most_frequent", add_indicator=True)),
    Specimen(PolynomialFeatures()),
    Specimen(SplineTransformer(), unit_free=True),
    Specimen(OneHotEncoder(sparse_output=False), takes="counts"),
    Specimen(OrdinalEncoder(), takes="counts"),
    Specimen(OrderedTargetEncoder(random_state=0), takes="counts", exempt=ORDERED),
    Specimen(LabelEncoder(), takes="text"),  # a flat list of labels, not a table
    Specimen(ColumnTransformer([("first", StandardScaler(), [0])], remainder=MinMaxScaler())),
    Specimen(
        TransformedTargetRegressor(SVR(), transformer=StandardScaler()),
        shortcut=True,
        weights_differ=UNWEIGHTED,
        exempt=dict.fromkeys(WEIGHT_CHECKS, UNWEIGHTED),
    ),
    Specimen(DummyClassifier(), shortcut=True, unit_free=True),
    Specimen(DummyRegressor(strategy="median"), shortcut=True, unit_free=True),
    Specimen(
        make_pipeline(SimpleImputer(), StandardScaler(), SVC()), shortcut=True, exempt=FITS_IN_PLACE
    ),
    Specimen(GridSearchCV(SVC(), {"C": [0.1, 1]}, cv=2), shortcut=True),
    Specimen(GridSearchCV(SVR(), {"C": [0.1, 1]}, cv=2), shortcut=True),
]
