"""Starts JMH, with the product's JVM flags."""

import json
import tempfile
from dataclasses import dataclass
from pathlib import Path

from percap_bench import project

BUILT = project.TARGET / "quick"


@dataclass(frozen=True)
class Pace:
    warm_ups: int
    iterations: int
    milliseconds: int


@dataclass(frozen=True)
class Score:
    method: str
    params: dict[str, str]
    samples: list[float]


def java(main: str) -> list[str]:
    """The command that starts a class of the bench module."""
    path = f"{BUILT}/benchmarks.jar:{BUILT}/lib/*"
    return [str(project.jdk() / "bin/java"), *project.jvm_flags(), "-cp", path, main]


def launch(benchmarks: str, pace: Pace, fork: bool = True, **params: object) -> list[Score]:
    """Without forks, all run in one JVM. A counter of operations takes the place of the calls."""
    time = f"{pace.milliseconds}ms"
    options = f"-foe true -f {int(fork)} -wi {pace.warm_ups} -i {pace.iterations}".split()
    options += ["-w", time, "-r", time]
    for name, value in params.items():
        options += ["-p", f"{name}={','.join(map(str, value)) if type(value) is list else value}"]
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "jmh.json"
        options += ["-rf", "json", "-rff", str(file)]
        project.output(*java("org.openjdk.jmh.Main"), benchmarks, *options)
        runs = json.loads(file.read_text())
    scores = []
    for run in runs:
        metric = run["secondaryMetrics"].get("operations", run["primaryMetric"])
        samples = [sample for one_fork in metric["rawData"] for sample in one_fork]
        method = run["benchmark"].rsplit(".", 1)[1]
        scores.append(Score(method, run.get("params", {}), samples))
    return scores


def workloads(descriptions: list[str], pace: Pace, fork: bool = True) -> dict[str, list[float]]:
    """The seconds for an instance of each."""
    scores = launch("WorkloadBenchmark", pace, fork, description=descriptions)
    return {score.params["description"]: score.samples for score in scores}
