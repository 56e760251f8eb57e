"""Measures time and memory against N, through the command. Start it by bench/run."""

import json
import os
import subprocess
import sys
import time
from dataclasses import dataclass
from statistics import median
from typing import Any

from matplotlib.figure import Figure

import results

SEED = 2718

EXACT = {100: 10_000, 200: 3000, 500: 500, 1000: 100, 2000: 20, 4000: 5, 10_000: 3, 20_000: 1}
COARSE = {1000: 200, 2000: 50, 4000: 10, 10_000: 3, 20_000: 1, 50_000: 1, 100_000: 1}
DEFAULT = {20_000: 1, 50_000: 1, 100_000: 1}
SERIES = {
    "exact": ("--resolution 0", EXACT),
    "resolution 0.03": ("--resolution 0.03", COARSE),
    "default resolution": ("", DEFAULT),
}


@dataclass(frozen=True)
class Run:
    """A whole command, beside what its dry run foretold."""

    seconds: float
    megabytes: float
    result: Any
    plan: Any

    def cells(self) -> list[str]:
        return [
            f"{self.seconds / self.result['instances']:.3g}",
            f"{self.plan['rough_seconds'] / self.result['instances']:.3g}",
            f"{self.megabytes:.0f}",
            f"{self.plan['bytes'] / 1e6:.0f}",
        ]


COSTS = ["Each, s", "Planned, s", "Peak, MB", "Planned, MB"]


def capacity(options: str) -> Run:
    command = [str(results.ROOT / "percap"), "capacity", *options.split()]
    command += ["--seed", str(SEED), "--json"]
    plan = json.loads(subprocess.check_output([*command, "--dry-run"]))
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        output = process.stdout.read() if process.stdout else b""
        _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    if status != 0:
        sys.exit(f"percap failed on {options}")
    result = json.loads(output)
    widest = max(1, round(result["resolution"] * result["n"]))
    if any(high - low > widest for low, high in result["brackets"]):
        sys.exit(f"a bracket is too wide on {options}")
    unit = 1 if sys.platform == "darwin" else 1024
    return Run(seconds, usage.ru_maxrss * unit / 1e6, result, plan)


def sizes(runs: dict[str, list[Run]]) -> results.Table:
    rows = [
        [str(run.result[key]) for key in ("n", "resolution", "instances")] + run.cells()
        for series in runs.values()
        for run in series
    ]
    caption = (
        "![Time and memory against N](scaling.png)\n\n"
        "`independent` on all cores. The time is that of the whole command, over its instances; "
        "the peak is the process's resident memory. The plan is that of `--dry-run`, "
        "which leaves out the JVM's own memory and start."
    )
    return caption, ["N", "Resolution", "Instances", *COSTS], rows


def draw(runs: dict[str, list[Run]]) -> None:
    figure = Figure(figsize=(10, 4), layout="constrained")
    times, memory = figure.subplots(1, 2)
    for (name, series), marker in zip(runs.items(), "os^", strict=True):
        n = [run.result["n"] for run in series]
        each = [run.seconds / run.result["instances"] for run in series]
        times.loglog(n, each, marker=marker, label=name)
        memory.loglog(n, [run.megabytes / 1000 for run in series], marker=marker)
    for axes, label in ((times, "seconds for each instance"), (memory, "peak memory, GB")):
        axes.set(xlabel="N", ylabel=label)
        axes.grid(alpha=0.3)
    memory.set_ylim(0.1, 10)
    times.legend()
    figure.suptitle(f"Proved thresholds of ±1 patterns, whole command on {os.cpu_count()} cores")
    figure.savefig(results.ROOT / "results" / "scaling.png", dpi=110)


def ensembles() -> results.Table:
    cases = [
        "distance --d-in 0.1 --d-out 0",
        "distance --d-in 0.1 --d-out 1",
        "independent --kappa 0.5",
        "independent --inputs gaussian",
    ]
    rows = []
    for case in cases:
        run = capacity(f"{case} -n 20000 --instances 1 --resolution 0.03")
        low, high = run.result["ci95"]
        rows.append([f"`{case}`", f"{low:.4f} to {high:.4f}", f"{run.result['theory']:.4f}"])
        rows[-1] += run.cells()
    caption = "One bracket at N = 20,000 and resolution 0.03, on all cores."
    return caption, ["Ensemble", "Bracket", "Theory", *COSTS], rows


def threads() -> results.Table:
    rows = []
    for n, resolution, rounds in (
        (20_000, 0.03, 3),
        (20_000, 0.002, 3),
        (20_000, 0, 1),
        (50_000, 0.03, 1),
    ):
        options = f"independent -n {n} --instances 1 --resolution {resolution} --threads"
        pairs = [[capacity(f"{options} {count}") for count in (1, 2)] for _ in range(rounds)]
        if any(one.result["brackets"] != two.result["brackets"] for one, two in pairs):
            sys.exit(f"the bracket depends on {options}")
        one, two = (median(pair[k].seconds for pair in pairs) for k in (0, 1))
        rows.append([str(n), str(resolution), f"{one:.1f}", f"{two:.1f}", f"{one / two:.2f}x"])
    caption = "One instance, whole command. One thread leaves a core to the JIT and the collector."
    return caption, ["N", "Resolution", "One thread, s", "Two threads, s", "Gain"], rows


def main() -> None:
    runs = {
        name: [capacity(f"independent -n {n} --instances {m} {option}") for n, m in counts.items()]
        for name, (option, counts) in SERIES.items()
    }
    draw(runs)
    tables = [sizes(runs), ensembles(), threads()]
    results.write("scaling", "Time and memory against N", "bench/run scaling", tables)


if __name__ == "__main__":
    main()
