# mypy: disable-error-code="overload-overlap"
"""A function for each command. All go through `run`."""

from collections.abc import Iterator
from typing import Any, Literal, overload

from numpy.typing import ArrayLike

from percap import _data, _route
from percap._answers import (
    Comparison,
    Estimate,
    Figure,
    FileVerdict,
    ManifoldEstimate,
    PatternFile,
    Plan,
    Theory,
    TransferEstimate,
    Verification,
    VolumeEstimate,
    typed,
)
from percap._results import Threshold, Verdict
from percap._words import Name, Names, Value, Values, flat, is_name, request

type Answer = Any
"""A result, or a list of them. Which it is, and of which type, depends on the arguments."""


def run(command: str, /, *names: Names, **options: Values) -> Answer:
    """Runs any command, as in `run("volume", "independent", n=20, alpha=[0.5, 1])`.

    The names are its ensemble, files or folders. Write `d_in=0.1` for `--d-in 0.1`, and
    `curve=True` for a flag. A list of values makes a sweep. That gives a list of results, and so
    does whatever else gives more than one. `dry_run=True` gives plans in place of results.
    """
    asked = request(command, names, options)
    results = typed(command, _route.rows(asked), "dry_run" in asked.options)
    return results if asked.sweeps or len(results) > 1 else results[0]


@overload
def capacity(ensemble: str, *, dry_run: Literal[True], **options: Value) -> Plan: ...
@overload
def capacity(ensemble: str, *, dry_run: Literal[True], **options: Values) -> list[Plan]: ...
@overload
def capacity(ensemble: str, **options: Value) -> Estimate: ...
@overload
def capacity(ensemble: str, **options: Values) -> list[Estimate]: ...
def capacity(ensemble: str, **options: Values) -> Answer:
    """Measures an ensemble's capacity, as in `capacity("distance", d_in=0.1, d_out=0, n=200)`.

    The options are the command's, and work as for `run`.
    """
    return run("capacity", ensemble, **options)


@overload
def volume(ensemble: str, *, dry_run: Literal[True], **options: Value) -> Plan: ...
@overload
def volume(ensemble: str, *, dry_run: Literal[True], **options: Values) -> list[Plan]: ...
@overload
def volume(ensemble: str, **options: Value) -> VolumeEstimate: ...
@overload
def volume(ensemble: str, **options: Values) -> list[VolumeEstimate]: ...
def volume(ensemble: str, **options: Values) -> Answer:
    """Measures the volume of solutions, as in `volume("independent", n=50, alpha=1)`."""
    return run("volume", ensemble, **options)


@overload
def transfer(*, dry_run: Literal[True], **options: Value) -> Plan: ...
@overload
def transfer(*, dry_run: Literal[True], **options: Values) -> list[Plan]: ...
@overload
def transfer(**options: Value) -> TransferEstimate: ...
@overload
def transfer(**options: Values) -> list[TransferEstimate]: ...
def transfer(**options: Values) -> Answer:
    """Predicts transfer to a second set, as in `transfer(d_in=0.1, alpha=1)`; `n` measures it."""
    return run("transfer", **options)


@overload
def theory(ensemble: str, **options: Value) -> Theory: ...
@overload
def theory(ensemble: str, **options: Values) -> list[Theory]: ...
def theory(ensemble: str, **options: Values) -> Answer:
    """Evaluates an ensemble's formulas. The options work as for `run`.

    `weights="binary"` gives the capacity of +-1 weights. With `alpha`, the result also has the keys
    `q`, `entropy` and, for "distance", `omega`; they are None at and above the capacity.
    """
    return run("theory", ensemble, **options)


@overload
def manifolds(file: Name, /, *, dry_run: Literal[True], **options: Value) -> Plan: ...
@overload
def manifolds(*files: Names, dry_run: Literal[True], **options: Values) -> list[Plan]: ...
@overload
def manifolds(file: Name, /, **options: Value) -> ManifoldEstimate: ...
@overload
def manifolds(*files: Names, **options: Values) -> list[ManifoldEstimate]: ...
def manifolds(*files: Names, **options: Values) -> Answer:
    """Measures the capacity of the labelled point clouds in data files.

    A list of files gives a list of results, and so do several files or several arrays of one.
    `manifold_capacity` takes arrays in memory.
    """
    found = run("manifolds", *files, **options)
    return found if isinstance(found, list) or is_name(files[0]) else [found]


@overload
def threshold(files: Names, /, *more: Name, dry_run: Literal[True], **options: Value) -> Plan: ...
@overload
def threshold(
    files: Names, /, *more: Name, dry_run: Literal[True], **options: Values
) -> list[Plan]: ...
@overload
def threshold(files: Names, /, *more: Name, **options: Value) -> Estimate: ...
@overload
def threshold(files: Names, /, *more: Name, **options: Values) -> list[Estimate]: ...
@overload
def threshold(
    X: ArrayLike,
    y: ArrayLike,
    bias: bool = False,
    kappa: float = 0,
    threads: int | None = None,
    *,
    rank_tolerance: float | None = None,
) -> Threshold: ...
def threshold(*data: Any, **options: Any) -> Answer:
    """Finds how many rows, taken in order, are separable; by default with no bias.

    `threshold(X, y, bias=False, kappa=0, threads=None, rank_tolerance=None)` takes one instance as
    arrays, and gives its `Threshold` with both proofs. `threshold(*files, **options)` runs the
    command on instances in files, and gives their capacity as an `Estimate`.
    """
    if files := _files(data):
        return run("threshold", files, **options)
    return _data.threshold(*data, **options)


@overload
def separable(file: Name, /, **options: Values) -> FileVerdict: ...
@overload
def separable(
    X: ArrayLike,
    y: ArrayLike,
    bias: bool = True,
    kappa: float = 0,
    threads: int | None = None,
    *,
    rank_tolerance: float | None = None,
) -> Verdict: ...
def separable(*data: Any, **options: Any) -> Answer:
    """Decides whether some weights give every row y (x . w + b) / |w| > kappa.

    In `separable(X, y, bias=True, kappa=0, threads=None, rank_tolerance=None)`, X has a row a
    sample; further axes are flattened. Of y's two values, the greater counts as +1. Directions no
    larger than the rounding of X are ignored. `rank_tolerance` gives the relative error of its
    values instead, and 0 takes them literally.

    `separable(file, **options)` runs the command on a data file, and takes `bias=False` too.
    Both raise UndecidedError if neither proof is found.
    """
    if files := _files(data):
        return run("separable", files, **options)
    return _data.separable(*data, **options)


def merge(*folders: Names, **options: Value) -> Answer:
    """Gives what the run that wrote these folders would have given if it had been one piece.

    Folders that lack something raise a ValueError, unless `partial=True`.
    """
    return run("merge", *folders, **options)


def verify(folder: Name, **options: Value) -> Verification:
    """Draws the patterns again, and checks the proofs that `capacity(..., proofs=folder)` wrote."""
    found: Verification = run("verify", folder, **options)
    return found


def compare(a: Name, b: Name, **options: Values) -> Comparison:
    """Measures the distances between the tasks in two data files."""
    found: Comparison = run("compare", a, b, **options)
    return found


def generate(ensemble: str, **options: Value) -> PatternFile:
    """Writes one instance's patterns, as in `generate("sequence", n=50, count=200, o="a.npy")`."""
    found: PatternFile = run("generate", ensemble, **options)
    return found


def reproduce(*names: Names, **options: Value) -> list[Figure]:
    """Draws the papers' figures into the folder `out`; without names, all of them."""
    found = run("reproduce", *names, **options)
    return found if isinstance(found, list) else [found]


def _files(data: tuple[Any, ...]) -> list[str]:
    """The paths that the arguments are, or none if they are arrays."""
    if not data:
        return []
    first = data[0]
    listed = isinstance(first, list | tuple | set) and (
        any(map(is_name, first)) or (not first and len(data) == 1)
    )
    return flat(data) if is_name(first) or listed or isinstance(first, Iterator) else []
