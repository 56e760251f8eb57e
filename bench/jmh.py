"""Runs the JMH benchmarks, and writes results/jmh.md. Start it by bench/run."""

import json
import os
import subprocess
import sys
from typing import Any

import results

type Run = dict[str, Any]


def launch(*options: str) -> list[Run]:
    built = results.ROOT / "bench/target/quick"
    java = [f"{os.environ['JAVA_HOME']}/bin/java", "-cp", f"{built}/benchmarks.jar:{built}/lib/*"]
    report = ["-foe", "true", "-rf", "json", "-rff", str(built / "jmh.json")]
    subprocess.check_call([*java, "org.openjdk.jmh.Main", *report, *options], stdout=sys.stderr)
    runs: list[Run] = json.loads((built / "jmh.json").read_text())
    return runs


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


def storages(runs: list[Run]) -> results.Table:
    times = {
        (run["benchmark"].rsplit(".", 1)[1], run["params"]["storage"]): score(run) for run in runs
    }
    rows = []
    for name in ("fields", "combine"):
        small, floats = times[name, "INT8"], times[name, "FLOATS"]
        rows.append([name, f"{small:.1f}", f"{floats:.1f}", f"{floats / small:.1f}x"])
    caption = "A search's products on 24,000 x 8000 entries, far beyond the cache."
    return caption, ["Product", "int8, ms", "Floats, ms", "Gain"], rows


def main() -> None:
    tables = [
        kernels(launch("KernelBenchmark", "-prof", "gc")),
        storages(launch("StorageBenchmark")),
        estimator(launch("EstimatorBenchmark")),
    ]
    results.write("jmh", "JMH benchmarks", "bench/run jmh", tables)


if __name__ == "__main__":
    main()
