"""The solvers and the estimator, through the warm Java interface."""

from collections.abc import Iterator

from percap_bench import jmh
from percap_bench.records import Ratio, Record, Table

SOLVERS = {
    "Verdicts:GAUSSIAN": ("verdict, Gaussian", 333, 1777),
    "Margins:GAUSSIAN": ("largest margin, Gaussian", 333, 1777),
    "Thresholds:BINARY": ("exact threshold, ±1", 333, 1777),
    "Thresholds:GAUSSIAN": ("exact threshold, Gaussian", 333, 1777),
    "CoarseThresholds:BINARY": ("bracket 0.03 wide, ±1", 1777, 8000),
    "Epochs:BINARY": ("1000 epochs of the perceptron rule", 200, 2000),
    "BinaryThresholds:BINARY": ("exact threshold, ±1 weights", 25, 41),
    "Volumes:BINARY": ("spherical volume", 25, 101),
}
"""Each workload's name in the report, and its small and large N."""


def solvers(quick: bool) -> Table:
    cases = {
        f"workload.{workload}:{n}": f"{name}, N = {n}"
        for workload, (name, *sizes) in SOLVERS.items()
        for n in sizes[: 1 if quick else 2]
    }
    pace = jmh.Pace(3, 2, 200) if quick else jmh.Pace(4, 4, 400)
    records = [
        Record(cases[description], "an instance", "ms", [1000 * one for one in seconds])
        for description, seconds in jmh.workloads(list(cases), pace, fork=not quick).items()
    ]
    return Table("Solvers", "Independent patterns on one thread, with checked answers.", records)


def enumeration(quick: bool) -> Table:
    cases = {
        "errors": ("errors of all vectors, N = 31", "percap"),
        "threshold": ("exact threshold, N = 35", "percap"),
        "plainGrayCode": ("errors of all vectors, N = 31", "Gray code"),
    }
    pace = jmh.Pace(2, 2, 200) if quick else jmh.Pace(3, 3, 400)
    scores = jmh.launch("EnumerationBenchmark.(errors|threshold)", pace)
    if not quick:
        scores += jmh.launch("EnumerationBenchmark.plainGrayCode", jmh.Pace(0, 1, 1))
    records = [
        Record(*cases[score.method], "ms", [1000 * seconds for seconds in score.samples])
        for score in scores
    ]
    caption = "±1 weights on one thread. The full run adds a plain walk along the Gray code."
    return Table("Enumeration", caption, records, [Ratio("Gain", ["Gray code"], "percap")])


def estimator(quick: bool) -> Table:
    pace, sizes = (jmh.Pace(2, 2, 300), [333]) if quick else (jmh.Pace(3, 3, 600), [333, 1000])
    records = [
        Record(
            f"{score.params['inputs'].lower()}, N = {score.params['n']}",
            f"threads = {score.params['threads']}",
            "1/s",
            score.samples,
        )
        for score in jmh.launch("EstimatorBenchmark", pace, fork=not quick, n=sizes)
    ]
    return Table("Estimator", "Exact thresholds a second, on independent patterns.", records)


def measure(quick: bool) -> Iterator[Table]:
    yield solvers(quick)
    yield estimator(quick)
    yield enumeration(quick)
