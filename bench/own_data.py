"""Times percap on a user's arrays and files, beside the peers. Start it by bench/run."""

import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import mean, median
from typing import Any

import cvxopt
import numpy as np
from scipy.optimize import nnls

import jmh
import percap
import race
import results
from race import Matrix

COLUMNS = 1000


def timed[T](work: Callable[[], T]) -> tuple[float, T]:
    start = time.perf_counter()
    result = work()
    return time.perf_counter() - start, result


def instances(count: int, rows: int) -> list[Matrix]:
    """Gaussian rows with random labels, each label last."""
    random = np.random.default_rng(race.SEED)
    return [
        np.column_stack([random.standard_normal((rows, COLUMNS)), random.choice([-1, 1], rows)])
        for _ in range(count)
    ]


def folded(table: Matrix) -> Matrix:
    return table[:, :-1] * table[:, -1:]


def in_java(benchmark: str, tables: list[Matrix]) -> float:
    with tempfile.NamedTemporaryFile() as file:
        np.stack([folded(table) for table in tables]).astype("<f8").tofile(file.name)
        options = ["-p", f"file={file.name}", "-p", f"rows={len(tables[0])}"]
        return jmh.score(jmh.launch(f"OwnDataBenchmark.{benchmark}", *options)[0]) / len(tables)


def in_python[T](solve: Callable[..., T], tables: list[Matrix]) -> tuple[float, list[T]]:
    """The warm time for one, and the answers."""
    data = [(np.ascontiguousarray(table[:, :-1]), table[:, -1]) for table in tables]
    rounds = [
        timed(lambda: [solve(*one, bias=False, threads=1) for one in data]) for _ in range(12)
    ]
    return median(seconds for seconds, _ in rounds[-5:]) / len(tables), rounds[-1][1]


def row(job: str, peer: str, theirs: float, java: float, python: float) -> list[str]:
    own = [f"{1000 * seconds:.0f} ({theirs / seconds:.1f}x)" for seconds in (java, python)]
    return [job, peer, f"{1000 * theirs:.0f}", *own]


def verdicts() -> list[list[str]]:
    tables = instances(12, 2 * COLUMNS)
    answers = [race.yardstick(table) for table in tables]
    python, found = in_python(percap.separable, tables)
    if [verdict.separable for verdict in found] != [separable for _, separable in answers]:
        sys.exit("percap and NNLS disagree")
    job = f"verdict, 2000 x {COLUMNS} ({sum(yes for _, yes in answers)} of 12 separable)"
    theirs = mean(seconds for seconds, _ in answers)
    return [row(job, "NNLS", theirs, in_java("verdicts", tables), python)]


def by_nnls(rows: Matrix) -> tuple[float, Matrix]:
    system, target = np.vstack([rows.T, np.ones(len(rows))]), np.append(np.zeros(COLUMNS), 1)
    return timed(lambda: rows.T @ nnls(system, target)[0])


def by_daqp(rows: Matrix) -> tuple[float, Matrix]:
    with tempfile.NamedTemporaryFile(suffix=".npy") as file:
        np.save(file.name, rows)
        script = [results.ROOT / ".build/daqp/bin/python", results.ROOT / "bench/daqp_peer.py"]
        seconds, weights = json.loads(subprocess.check_output([*script, file.name]))
    return seconds, np.array(weights)


def by_cvxopt(rows: Matrix) -> tuple[float, Matrix]:
    parts = np.eye(COLUMNS), np.zeros(COLUMNS), -rows, -np.ones(len(rows))
    problem = [cvxopt.matrix(part) for part in parts]
    seconds, found = timed(lambda: cvxopt.solvers.qp(*problem, options={"show_progress": False}))
    return seconds, np.asarray(found["x"]).ravel()


def margins() -> list[list[str]]:
    tables = instances(6, 1500)
    python, found = in_python(percap.max_margin, tables)
    java = in_java("margins", tables)
    lines = []
    for name, peer in (("NNLS", by_nnls), ("DAQP", by_daqp), ("cvxopt", by_cvxopt)):
        times = []
        for table, own in zip(tables, found, strict=True):
            seconds, weights = peer(folded(table))
            theirs = np.min(folded(table) @ weights) / np.linalg.norm(weights)
            if not theirs * (1 - 1e-8) <= own.margin <= theirs * (1 + 1e-5):
                sys.exit(f"{name} finds the margin {theirs}, and percap {own.margin}")
            times.append(seconds)
        lines.append(row(f"largest margin, 1500 x {COLUMNS}", name, mean(times), java, python))
    return lines


def clouds(file: Path) -> None:
    """80 classes of 40 points in 3800 features, with centres five times as wide as the clouds."""
    random = np.random.default_rng(race.SEED)
    centres = np.repeat(5 * random.standard_normal((80, 3800)), 40, axis=0)
    points = (centres + random.standard_normal(centres.shape)) / np.sqrt(3800)
    np.save(file, np.column_stack([points, np.repeat(np.arange(80), 40)]))


def taught(file: Path, rows: int, columns: int) -> None:
    random = np.random.default_rng(race.SEED)
    data = random.standard_normal((rows, columns)).round(5)
    table = np.column_stack([data, data @ random.standard_normal(columns) > 0])
    if file.suffix == ".npy":
        np.save(file, table)
    else:
        np.savetxt(file, table, fmt="%.6g", delimiter=",")


def median_run(arguments: str) -> tuple[float, Any]:
    runs = [race.percap(f"{arguments} --threads 1") for _ in range(race.ROUNDS)]
    return median(seconds for seconds, _ in runs), runs[0][1]


def commands() -> results.Table:
    lines = []
    with tempfile.TemporaryDirectory() as folder:
        clouds(file := Path(folder) / "clouds.npy")
        seconds, result = median_run(f"manifolds {file} --trials 30")
        answer = f"{result['alpha']:.3f} ± {result['stderr']:.3f}"
        lines.append(
            ["`manifolds --trials 30`", "80 clouds, 3200 x 3800, .npy", f"{seconds:.1f}", answer]
        )
        for rows, columns in ((100_000, 50), (1_000_000, 50), (100, 200_000)):
            for ending in (".csv", ".npy"):
                taught(file := Path(folder) / f"table{ending}", rows, columns)
                seconds, result = median_run(f"separable {file}")
                if not result["separable"]:
                    sys.exit(f"a teacher's {rows} rows were not found separable")
                lines.append(
                    ["`separable`", f"{rows} x {columns}, {ending}", f"{seconds:.1f}", "separable"]
                )
    caption = f"Whole commands on one thread, from a cold JVM; the median of {race.ROUNDS}."
    return caption, ["Command", "Data", "Seconds", "Answer"], lines


def main() -> None:
    caption = (
        "Gaussian doubles with random labels and no bias, on one thread, warm, packing included. "
        "The verdicts must equal the peer's, and the margins be at least as large to 1e-8."
    )
    columns = ["Job", "Peer", "Peer, ms", "Java, ms", "Python, ms"]
    whole = commands()
    tables = [(caption, columns, verdicts() + margins()), whole]
    results.write("own-data", "Users' own data", "bench/run own-data", tables)


if __name__ == "__main__":
    main()
