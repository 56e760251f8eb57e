"""The types of the commands' results. An unknown number is NaN."""

from collections.abc import Mapping
from typing import Any

from percap._results import UndecidedError
from percap._row import Field, Result, count, ends, number, optional, pairs, span, text, vector

PARTIAL = "this is partial: "
"""How the note starts by which `merge` says what its folders lack."""


class Measurement(Result):
    """What every study gives: a point of a sweep, or a fit over its sizes."""

    instances = Field(count)
    undecided = Field(count)
    partial = Field(bool)
    """Whether it is of one shard, or of a merge that lacks some of what was asked for."""
    extrapolated = Field(bool)
    """Whether it is the limit of a fit over N."""


class Estimate(Measurement):
    """A measured capacity."""

    alpha = Field(number)
    stderr = Field(number)
    ci95 = Field(span)
    unit = Field(text)
    theory = Field(number)
    censored = Field(count)
    brackets = Field(ends)
    """A row (low, high) an instance, as in `Threshold`, with inf where high was not found."""
    lower_bound = Field(bool)
    """Whether `alpha` and `ci95` are those of a lower bound, as with `method="perceptron"`."""


class ManifoldEstimate(Measurement):
    """The simulation capacity of labelled point clouds, in classes per dimension."""

    alpha = Field(number)
    stderr = Field(number)
    ci95 = Field(span)
    critical_dimension = Field(number)
    critical_dimension_stderr = Field(number)
    rank = Field(optional(int))
    """As in `Verdict`."""
    classes = Field(count)
    trials = Field(count)
    instances = Field(count, "trials")
    censored = Field(count)
    brackets = Field(ends)
    """A row (low, high) a trial. High is its critical dimension, or inf if none was found."""


class VolumeEstimate(Measurement):
    """The volume of solutions. `stderr`, `ci95` and `theory` are those of the entropy."""

    entropy = Field(number)
    stderr = Field(number)
    ci95 = Field(span)
    theory = Field(number)
    solvable = Field(number)
    omega = Field(number)
    omega_stderr = Field(number)
    omega_theory = Field(number)
    free_energy = Field(number)
    free_energy_stderr = Field(number)
    errors = Field(number)
    errors_stderr = Field(number)
    log_z = Field(pairs)
    """A row (ln Z, its standard error) an instance, with NaN where Z is 0 or only has bounds."""


class TransferEstimate(Measurement):
    """The output distances on a second set: the theory, and given `n` also the measurement."""

    d_out_gibbs = Field(number)
    d_out_max_margin = Field(number)
    kappa_max = Field(number)
    measured_solvable = Field(number)
    measured_d_out_gibbs = Field(number)
    measured_d_out_gibbs_stderr = Field(number)
    measured_d_out_max_margin = Field(number)
    measured_d_out_max_margin_stderr = Field(number)


class Plan(Result):
    """What a study would take. Nothing was measured."""

    rough_seconds = Field(number)
    instance_bytes = Field(count)
    at_once = Field(count)
    bytes = Field(count)
    available_bytes = Field(count)
    threads = Field(count)


class Theory(Result):
    """What the formulas give. `alpha_c` is NaN if the question was another."""

    alpha_c = Field(number)
    q = Field(number)
    entropy = Field(number)
    omega = Field(number)
    p_separable = Field(number)


class FileVerdict(Result):
    """A `Verdict` on a file, in the file's own units. It is true if the data is separable."""

    separable = Field(bool)
    weights = Field(optional(vector))
    bias = Field(optional(float))
    multipliers = Field(optional(vector))
    margin = Field(number)
    """The largest margin, given `margin=True`."""
    margin_bound = Field(optional(float))
    rank = Field(optional(int))

    def __init__(self, row: Mapping[str, Any]) -> None:
        if row["separable"] is None:
            raise UndecidedError("; ".join(row["notes"]))
        super().__init__(row)

    def __bool__(self) -> bool:
        return self.separable


class Comparison(Result):
    """How far apart two tasks are, and whether one set of weights solves both."""

    d_in = Field(number)
    d_out = Field(number)
    d_in_matched = Field(number)
    d_out_matched = Field(number)
    omega = Field(number)
    omega_stderr = Field(number)
    omega_infinite = Field(bool)
    compatible = Field(optional(bool))
    """None if that is undecided."""
    common_solution = Field(optional(vector))
    multipliers = Field(optional(vector))


class Verification(Result):
    """The counts of proofs that hold and that fail. It is true if none fails."""

    verified = Field(count)
    failed = Field(count)
    unchecked = Field(count)
    """Verified files whose high end has no proof, since an enumeration found it."""

    def __bool__(self) -> bool:
        return self.verified > 0 and self.failed == 0


class PatternFile(Result):
    """The file that `generate` wrote."""

    file = Field(text)
    rows = Field(count)


class Figure(Result):
    """A figure that `reproduce` drew. The deviation from theory is in standard errors."""

    name = Field(text)
    figure = Field(text)
    points = Field(count)
    undecided = Field(count)
    largest_deviation = Field(number)


_TYPES: dict[str, type[Result]] = {
    "capacity": Estimate,
    "threshold": Estimate,
    "manifolds": ManifoldEstimate,
    "volume": VolumeEstimate,
    "transfer": TransferEstimate,
    "theory": Theory,
    "separable": FileVerdict,
    "compare": Comparison,
    "verify": Verification,
    "generate": PatternFile,
    "reproduce": Figure,
}

_MERGED_BY_KEY = {
    "critical_dimension": ManifoldEstimate,
    "entropy": VolumeEstimate,
    "d_out_gibbs": TransferEstimate,
    "brackets": Estimate,
}


def typed(command: str, rows: list[dict[str, Any]], planned: bool) -> list[Result]:
    """A study that has no type of its own gives a `Measurement`."""
    kind = Plan if planned else _TYPES.get(command, Measurement)
    if command == "merge":
        kind = next((it for key, it in _MERGED_BY_KEY.items() if key in rows[0]), kind)
    if issubclass(kind, Measurement):
        # A fit has no notes of its points, so all results of a call are marked alike.
        partial = any(map(_is_partial, rows))
        rows = [row | {"partial": partial} for row in rows]
    return [kind(row) for row in rows]


def _is_partial(row: Mapping[str, Any]) -> bool:
    lacking = any(note.startswith(PARTIAL) for note in row.get("notes", ()))
    return lacking or not row.get("shard", "0/1").endswith("/1")
