"""Linear separability, margins and the capacity of the perceptron, with checked proofs.

The work is done by percap's Java engine, in a JVM that starts on first use.
"""

from percap import _fork  # noqa: F401 (It must come before all other imports.)
from percap._answers import (
    Comparison,
    Estimate,
    Figure,
    FileVerdict,
    ManifoldEstimate,
    Measurement,
    PatternFile,
    Plan,
    Theory,
    TransferEstimate,
    Verification,
    VolumeEstimate,
)
from percap._commands import (
    capacity,
    compare,
    generate,
    manifolds,
    merge,
    reproduce,
    run,
    separable,
    theory,
    threshold,
    transfer,
    verify,
    volume,
)
from percap._data import manifold_capacity, max_margin, rank
from percap._results import Margin, Threshold, UndecidedError, Verdict
from percap._row import Result

__all__ = [
    "Comparison",
    "Estimate",
    "Figure",
    "FileVerdict",
    "ManifoldEstimate",
    "Margin",
    "Measurement",
    "PatternFile",
    "Plan",
    "Result",
    "Theory",
    "Threshold",
    "TransferEstimate",
    "UndecidedError",
    "Verdict",
    "Verification",
    "VolumeEstimate",
    "capacity",
    "compare",
    "generate",
    "manifold_capacity",
    "manifolds",
    "max_margin",
    "merge",
    "rank",
    "reproduce",
    "run",
    "separable",
    "theory",
    "threshold",
    "transfer",
    "verify",
    "volume",
]
