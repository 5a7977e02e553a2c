"""The public names. Importing them loads NumPy and nothing of Streamlit, Plotly or Jupyter."""

from . import data
from .hosts.notebook import show
from .maths.fitting import Fit, fit
from .maths.losses import CROSS_ENTROPY, SQUARED_ERROR, Loss, logit, sigmoid
from .maths.softmax import softmax, softmax_cross_entropy
from .maths.surface import surface

__version__ = "2.1.0"

__all__ = [
    "CROSS_ENTROPY",
    "SQUARED_ERROR",
    "Fit",
    "Loss",
    "data",
    "fit",
    "logit",
    "show",
    "sigmoid",
    "softmax",
    "softmax_cross_entropy",
    "surface",
]
