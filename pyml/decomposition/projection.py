"""What the transformers that learn a few directions share."""

import numpy as np

from pyml.arrays import Data, Labels, Matrix
from pyml.base import Transformer


class Projection(Transformer):
    components_: Matrix  # (components, columns)

    def get_feature_names_out(self, input_features: Data = None) -> Labels:
        self._input_names(input_features)
        prefix = type(self).__name__.lower()
        return np.array([f"{prefix}{i}" for i in range(len(self.components_))], dtype=object)
