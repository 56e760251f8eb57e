"""Questions about the caller's own arrays."""

import operator
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from percap import _arrays
from percap._answers import ManifoldEstimate
from percap._jvm import Java, call, java, spelled
from percap._results import Margin, Threshold, UndecidedError, Verdict

_MOST_THREADS = 4096


def separable(
    X: ArrayLike,
    y: ArrayLike,
    bias: bool = True,
    kappa: float = 0,
    threads: int | None = None,
    *,
    rank_tolerance: float | None = None,
) -> Verdict:
    """What `percap.separable` does with arrays."""

    def search(solver: Java, problem: Java) -> Verdict:
        return _verdict(solver.decide(problem), problem)

    return _solve(X, y, bias, kappa, threads, rank_tolerance, search)


def max_margin(
    X: ArrayLike,
    y: ArrayLike,
    bias: bool = True,
    threads: int | None = None,
    *,
    rank_tolerance: float | None = None,
) -> Margin:
    """Finds the largest margin, in the units of X. The arguments are as for `separable`.

    Raises UndecidedError if the margin and its bound do not meet to a relative 1e-6.
    """

    def search(solver: Java, problem: Java) -> Margin:
        margin = solver.maximiseMargin(problem)
        verdict = _verdict(margin.verdict(), problem)
        if verdict.separable and not margin.isTight():
            raise UndecidedError(
                "the data is separable, but its largest margin is only known to lie between "
                f"{margin.value():.8g} and {margin.bound():.8g}"
            )
        proof = margin.support().orElse(None)
        return Margin(
            separable=verdict.separable,
            margin=float(margin.value()),
            bound=float(margin.bound()),
            weights=verdict.weights,
            bias=verdict.bias,
            multipliers=None if proof is None else _arrays.from_doubles(proof.multipliers()),
            support=np.array(memoryview(margin.supportRows()), dtype=np.intp),
        )

    return _solve(X, y, bias, 0, threads, rank_tolerance, search)


def threshold(
    X: ArrayLike,
    y: ArrayLike,
    bias: bool = False,
    kappa: float = 0,
    threads: int | None = None,
    *,
    rank_tolerance: float | None = None,
) -> Threshold:
    """What `percap.threshold` does with arrays."""

    def search(solver: Java, problem: Java) -> Threshold:
        found = solver.threshold(problem)
        high = int(found.high().getAsInt()) if found.high().isPresent() else None
        stored, refuted = found.lowProof().orElse(None), found.highProof().orElse(None)
        return Threshold(
            int(found.low()),
            high,
            bool(found.undecided()),
            weights=None if stored is None else _arrays.from_doubles(stored.weights()),
            bias=None if stored is None else float(stored.bias()),
            multipliers=None if refuted is None else _arrays.from_doubles(refuted.multipliers()),
        )

    return _solve(X, y, bias, kappa, threads, rank_tolerance, search)


def rank(X: ArrayLike, threads: int | None = None, *, rank_tolerance: float | None = None) -> int:
    """The number of directions in which the rows of X extend further than their rounding."""
    rows = _arrays.matrix(X)

    def find(pool: Java) -> int:
        solver = java("percap.run.Solver").on(pool)
        return int(solver.rank(_samples(rows, rank_tolerance), False).value())

    return _on_pool(threads, find)


def manifold_capacity(
    X: ArrayLike | Iterable[ArrayLike],
    labels: ArrayLike | None = None,
    *,
    trials: int | None = None,
    precision: float | None = None,
    per_class: int | None = None,
    shuffle_labels: bool = False,
    seed: int | None = None,
    threads: int | None = None,
    rank_tolerance: float | None = None,
) -> ManifoldEstimate:
    """Measures the simulation capacity of labelled point clouds.

    With labels, X has a row a sample, and further axes are flattened. Without them, X is a list
    with one features-by-samples array for each class.
    """
    if trials is not None and precision is not None:
        raise ValueError("give trials or precision, not both")
    if labels is None:
        rows, classes = _stacked(cast("Iterable[ArrayLike]", X))
    else:
        rows, classes = _arrays.matrix(cast("ArrayLike", X)), _arrays.classes(labels)[1]

    def measure(pool: Java) -> ManifoldEstimate:
        experiment = java("percap.manifold.Manifolds").of(
            _samples(rows, rank_tolerance), _arrays.to_ints(classes)
        )
        if seed is not None:
            experiment = experiment.seed(operator.index(seed))
        if trials is not None:
            experiment = experiment.trials(operator.index(trials))
        if precision is not None:
            experiment = experiment.precision(float(precision))
        if per_class is not None:
            experiment = experiment.perClass(operator.index(per_class))
        if shuffle_labels:
            experiment = experiment.shuffled()
        return _manifold_estimate(experiment.measure(pool))

    return _on_pool(threads, measure)


def _stacked(clouds: Iterable[ArrayLike]) -> tuple[NDArray[Any], NDArray[Any]]:
    parts = []
    for k, cloud in enumerate(clouds):
        if np.ndim(cloud) != 2:
            raise ValueError("give labels, or a list of features-by-samples arrays, one a class")
        parts.append(_arrays.matrix(cloud, f"X[{k}]").T)
        if (features := parts[k].shape[1]) != parts[0].shape[1]:
            raise ValueError(
                f"X[{k}] has {features} features, but X[0] has {parts[0].shape[1]}; "
                "each array must be features by samples"
            )
    if not parts:
        raise ValueError("X holds no class")
    sizes = [len(part) for part in parts]
    return _arrays.matrix(np.concatenate(parts)), np.repeat(np.arange(len(parts)), sizes)


def _solve[T: (Verdict, Margin, Threshold)](
    X: ArrayLike,
    y: ArrayLike,
    bias: bool,
    kappa: float,
    threads: int | None,
    rank_tolerance: float | None,
    search: Callable[[Java, Java], T],
) -> T:
    rows, signs = _arrays.matrix(X), _arrays.signs(y)

    def solve(pool: Java) -> T:
        samples = _samples(rows, rank_tolerance)
        patterns = samples.labelled(_arrays.to_ints(signs))
        problem = java("percap.proof.Problem").of(patterns)
        problem = problem.withKappa(float(kappa)).withBias(bool(bias))
        answer = search(java("percap.run.Solver").on(pool), problem)
        found = java("percap.solver.Rank").ifCheap(samples, bool(bias)).orElse(None)
        if found is None:
            return answer
        notes = tuple(spelled(note) for note in found.notes())
        return replace(answer, rank=int(found.value()), notes=notes)

    return _on_pool(threads, solve)


def _samples(rows: NDArray[Any], rank_tolerance: float | None) -> Java:
    samples = _arrays.samples(rows)
    return samples if rank_tolerance is None else samples.withRankTolerance(float(rank_tolerance))


def _on_pool[T](threads: int | None, work: Callable[[Java], T]) -> T:
    if threads is not None and not 1 <= threads <= _MOST_THREADS:
        raise ValueError(f"threads is {threads}; it must be from 1 to {_MOST_THREADS}")

    def run() -> T:
        make = java("java.util.concurrent.ForkJoinPool")
        pool = make() if threads is None else make(operator.index(threads))
        try:
            return work(pool)
        finally:
            pool.shutdown()

    return call(run)


def _verdict(verdict: Java, problem: Java) -> Verdict:
    if isinstance(verdict, java("percap.proof.Verdict$Separable")):
        return Verdict(True, _arrays.from_doubles(verdict.weights()), float(verdict.bias()))
    if isinstance(verdict, java("percap.proof.Verdict$NotSeparable")):
        return Verdict(
            False,
            multipliers=_arrays.from_doubles(verdict.multipliers()),
            margin_bound=float(java("percap.solver.Separability").marginBound(problem, verdict)),
        )
    raise UndecidedError(spelled(verdict.reason()))


def _manifold_estimate(found: Java) -> ManifoldEstimate:
    """Under the keys of the command `manifolds`."""
    capacity, dimension, brackets = found.capacity(), found.criticalDimension(), found.brackets()
    ends = [(brackets.low(i), brackets.high(i)) for i in range(brackets.size())]
    return ManifoldEstimate(
        {
            "rank": int(found.rank().get().value()) if found.rank().isPresent() else None,
            "classes": int(found.classes()),
            "trials": int(found.trials()),
            "alpha": float(found.alpha()),
            "stderr": float(found.stderr()),
            "ci95": [float(capacity.low()), float(capacity.high())],
            "critical_dimension": float(dimension.value()),
            "critical_dimension_stderr": float(dimension.stderr()),
            "undecided": int(found.undecided()),
            "censored": int(found.censored()),
            "notes": [spelled(note) for note in found.notes()],
            "brackets": [
                [int(low), int(high.getAsInt()) if high.isPresent() else None] for low, high in ends
            ],
        }
    )
