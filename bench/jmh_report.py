"""Turns JMH's JSON into results/jmh.md."""

import json
import sys
from pathlib import Path
from typing import Any

import results

type Run = dict[str, Any]


def score(run: Run) -> float:
    return float(run["primaryMetric"]["score"])


def kernels(runs: list[Run]) -> results.Table:
    by_case = {
        (run["benchmark"].rsplit(".", 1)[1], run["params"]["n"], run["params"]["backend"]): run
        for run in runs
    }
    rows = []
    for (name, n, backend), vector in by_case.items():
        if backend == "vector":
            scalar = score(by_case[name, n, "scalar"])
            allocated = vector["secondaryMetrics"]["gc.alloc.rate.norm"]["score"]
            times = [f"{score(vector):.0f}", f"{scalar:.0f}", f"{scalar / score(vector):.1f}x"]
            rows.append([name, n, *times, f"{allocated:.1f}"])
    caption = "Kernels, per call. A few bytes in a long call are JMH's own, spread over its calls."
    return caption, ["Kernel", "N", "Vector, ns", "Scalar, ns", "Gain", "Bytes allocated"], rows


def estimator(runs: list[Run]) -> results.Table:
    rows = [
        [
            run["params"]["inputs"].lower(),
            run["params"]["n"],
            run["params"]["threads"],
            f"{score(run):.1f}",
        ]
        for run in runs
    ]
    caption = "The warm estimator on independent patterns, with the JVM's default settings."
    return caption, ["Inputs", "N", "Threads", "Thresholds a second"], rows


def main() -> None:
    runs: list[Run] = json.loads(Path(sys.argv[1]).read_text())
    tables = [
        kernels([run for run in runs if ".KernelBenchmark." in run["benchmark"]]),
        estimator([run for run in runs if ".EstimatorBenchmark." in run["benchmark"]]),
    ]
    results.write("jmh", "JMH benchmarks", "bench/run jmh", tables)


if __name__ == "__main__":
    main()
