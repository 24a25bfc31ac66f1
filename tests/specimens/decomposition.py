from pyml.decomposition import PCA
from tests.specimens import Specimen

SPECIMENS = [Specimen(PCA()), Specimen(PCA(0.9, whiten=True))]
