"""Times whole commands, each from a cold JVM."""

import json
import shlex
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from percap_bench.project import ROOT, Failure, output

type Matrix = NDArray[np.float64]
type Result = dict[str, Any]

SEED = 2718
"""Not one that the solver was tuned on. The Java workloads have the same."""


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: float
    result: Result

    @property
    def each(self) -> float:
        return self.seconds / int(self.result["instances"])


def run(arguments: str, *files: Path) -> Run:
    """An undecided instance fails the command, and so the run."""
    stopwatch = sys.executable, "-S", Path(__file__).with_name("stopwatch.py")
    printed = output(*stopwatch, ROOT / "percap", *shlex.split(arguments), *files, "--json")
    result, (seconds, megabytes) = map(json.loads, printed.splitlines())
    return Run(seconds, megabytes, result)


def require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise Failure(otherwise)


def is_resolved(result: Result) -> bool:
    if result["resolution"] == "adaptive":
        proved = all(low > 0 or high is not None for low, high in result["brackets"])
        return proved and not any("provisional" in note for note in result["notes"])
    widest = max(1, round((result["resolution"] or 0) * result["n"]))
    return all(high is not None and high - low <= widest for low, high in result["brackets"])


def capacity(options: str, n: int, instances: int, threads: int | None = 1) -> Run:
    arguments = f"capacity {options} -n {n} --instances {instances} --seed {SEED}"
    done = run(arguments + (f" --threads {threads}" if threads else ""))
    require(is_resolved(done.result), f"a bracket of percap {arguments} is too wide")
    return done


def generate(ensemble: str, n: int, count: int, instance: int, file: Path) -> Path:
    run(f"generate {ensemble} -n {n} --count {count} --instance {instance} --seed {SEED} -o", file)
    return file


def patterns(ensemble: str, n: int, instance: int) -> Matrix:
    """The first 2N rows of an instance, each with its label last."""
    with tempfile.TemporaryDirectory() as folder:
        table: Matrix = np.load(generate(ensemble, n, 2 * n, instance, Path(folder) / "rows.npy"))
    return table


def folded(table: Matrix) -> Matrix:
    return table[:, :-1] * table[:, -1:]
