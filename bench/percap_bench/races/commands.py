"""Every command, from a cold JVM, at a small and a large size."""

import math
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from percap_bench import launcher
from percap_bench.launcher import SEED, Result
from percap_bench.records import Record, Table


@dataclass(frozen=True)
class Case:
    arguments: str
    check: Callable[[Result], bool]
    files: tuple[Path, ...] = ()
    threads: int | None = 1


def near_theory(result: Result) -> bool:
    """The theory is for infinite N, so there is room for a shift of a few patterns."""
    value = result["alpha"] if "brackets" in result else result["entropy"]
    return bool(abs(value - result["theory"]) < 5 * result["stderr"] + 3 / result["n"])


def transfers(result: Result) -> bool:
    return bool(abs(result["measured"]["d_out_gibbs"] - result["d_out_gibbs"]) < 0.05)


def taught(file: Path, rows: int, columns: int) -> Path:
    """Rows that a teacher has labelled, and so are separable."""
    random = np.random.default_rng(SEED)
    data = random.standard_normal((rows, columns)).round(5)
    table = np.column_stack([data, data @ random.standard_normal(columns) > 0])
    if file.suffix == ".npy":
        np.save(file, table)
    else:
        np.savetxt(file, table, fmt="%.6g", delimiter=",")
    return file


def clouds(folder: Path, classes: int, features: int) -> Path:
    """40 points a class, with centres five times as wide as the clouds."""
    random = np.random.default_rng(SEED)
    centres = np.repeat(5 * random.standard_normal((classes, features)), 40, axis=0)
    points = (centres + random.standard_normal(centres.shape)) / np.sqrt(features)
    file = folder / f"{classes}-clouds-{len(points)}x{features}.npy"
    np.save(file, np.column_stack([points, np.repeat(np.arange(classes), 40)]))
    return file


def generated(folder: Path, n: int, count: int) -> tuple[Path, ...]:
    return tuple(
        launcher.generate("independent", n, count, i, folder / f"{name}-{count}x{n}.npy")
        for i, name in enumerate("ab")
    )


def of_size(folder: Path, large: bool) -> Iterator[Case]:
    def size[T](small: T, big: T) -> T:
        return big if large else small

    n = size(333, 1777)
    for inputs in ("binary", "gaussian"):
        options = f"-n {n} --instances {size(50, 8)} --inputs {inputs}"
        yield Case(f"capacity independent {options}", near_theory)
    yield Case(
        f"capacity independent --weights binary -n {size(25, 41)} --instances 30", near_theory
    )
    yield Case(f"volume independent -n {size(25, 101)} --alpha 0.5 --instances 8", near_theory)
    yield Case(
        f"volume independent --weights binary -n {size(25, 33)} --alpha 0.4 --instances 20",
        near_theory,
    )
    yield Case(f"transfer --d-in 0.1 --alpha 1 -n {size(50, 133)} --instances 10", transfers)
    tasks = generated(folder, size(31, 101), size(10, 30))
    yield Case("compare", lambda it: it["compatible"] and math.isfinite(it["omega"]), tasks)
    yield Case("threshold", lambda it: abs(it["alpha"] - 2) < 0.3, generated(folder, n, 3 * n))
    points = (clouds(folder, *size((20, 333), (80, 3800))),)
    yield Case("manifolds --trials 30", lambda it: 0.5 < it["alpha"] < 2, points)
    for rows, columns in size([(20_000, 50)], [(1_000_000, 50), (100, 200_000)]):
        for ending in ("csv", "npy"):
            file = taught(folder / f"{rows}x{columns}.{ending}", rows, columns)
            yield Case("separable", lambda it: it["separable"], (file,))


def cases(folder: Path, quick: bool) -> Iterator[Case]:
    pairs = "distance --d-in 0.1 --d-out 0"
    yield Case(f"theory {pairs}", lambda it: abs(it["alpha_c"] - 1.4188) < 1e-4, threads=None)
    yield Case(f"capacity {pairs} -n 200 --instances 1000", near_theory, threads=2)
    yield from of_size(folder, large=False)
    if not quick:
        yield from of_size(folder, large=True)


def timed(case: Case, quick: bool) -> Record:
    """A short command runs three times."""
    arguments = case.arguments + (f" --threads {case.threads}" if case.threads else "")
    name = " ".join([arguments, *(file.name for file in case.files)])
    seconds: list[float] = []
    while len(seconds) < (1 if quick else 3) and sum(seconds) < 4:
        run = launcher.run(arguments, *case.files)
        launcher.require(case.check(run.result), f"percap {name} gave a wrong answer")
        seconds.append(run.seconds)
    return Record(f"`{name}`", "wall time", "s", seconds)


def measure(quick: bool) -> Iterator[Table]:
    with tempfile.TemporaryDirectory() as folder:
        records = [timed(case, quick) for case in cases(Path(folder), quick)]
    yield Table("Whole commands", "From a cold JVM. A file's name gives its size.", records)
