"""Times percap against the peers in the same run. Start it by bench/run."""

import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import mean, median
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import nnls
from sklearn.linear_model import Perceptron

import jmh
import results

type Matrix = NDArray[np.float64]

SEED = 2718
ROUNDS = 3
INSTANCES = {200: 3000, 1000: 100}


def percap(arguments: str) -> tuple[float, Any]:
    """Returns the wall time of a command, and its result."""
    command = [str(results.ROOT / "percap"), *arguments.split(), "--json"]
    start = time.perf_counter()
    output = subprocess.check_output(command)
    return time.perf_counter() - start, json.loads(output)


def capacity(ensemble: str, n: int, instances: int, threads: int = 1) -> tuple[float, Any]:
    return percap(
        f"capacity {ensemble} -n {n} --instances {instances} --threads {threads} --seed {SEED}"
    )


def generate(ensemble: str, n: int, count: int, instance: int) -> Matrix:
    """Returns the rows of an instance, each with its label last."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "patterns.npy"
        which = f"--count {count} --instance {instance} --seed {SEED}"
        percap(f"generate {ensemble} -n {n} {which} -o {file}")
        table: Matrix = np.load(file)
    return table


def yardstick(table: Matrix) -> tuple[float, bool]:
    """One yes/no answer: separable unless [X'; 1'] l = [0; 1] has a solution l >= 0."""
    system = np.vstack([(table[:, :-1] * table[:, -1:]).T, np.ones(len(table))])
    target = np.zeros(len(system))
    target[-1] = 1
    start = time.perf_counter()
    _, residual = nnls(system, target, maxiter=100 * len(table))
    return time.perf_counter() - start, bool(residual > 1e-9)


def compared(ours: list[float], theirs: list[float]) -> list[str]:
    """Each side's median in milliseconds, and the ratios of the rounds."""
    ratios = sorted(peer / own for peer, own in zip(theirs, ours, strict=True))
    ratio = f"{median(ratios):.1f}x ({ratios[0]:.1f} to {ratios[-1]:.1f})"
    return [f"{1000 * median(ours):.3g}", f"{1000 * median(theirs):.4g}", ratio]


def thresholds() -> results.Table:
    rows = []
    for inputs in ("binary", "gaussian"):
        ensemble = f"independent --inputs {inputs}"
        for n, instances in INSTANCES.items():
            tables = [generate(ensemble, n, 2 * n, i) for i in range(20 if n == 200 else 4)]
            ours, theirs = [], []
            for _ in range(ROUNDS):
                seconds, result = capacity(ensemble, n, instances)
                answers = [yardstick(table) for table in tables]
                for (_, separable), (low, _) in zip(answers, result["brackets"], strict=False):
                    if separable != (low >= 2 * n):
                        sys.exit(f"percap and NNLS disagree on {ensemble} at N = {n}")
                ours.append(seconds / instances)
                theirs.append(mean(taken for taken, _ in answers))
            rows.append(
                [inputs, str(n), str(instances), result["backend"], *compared(ours, theirs)]
            )
    caption = (
        "One exact, proved threshold (the whole command on one thread, over its instances) against "
        f"one yes/no answer from SciPy's `nnls` at p = 2N. Median and range of {ROUNDS} rounds."
    )
    return caption, ["Inputs", "N", "Instances", "Kernels", "percap, ms", "NNLS, ms", "Ratio"], rows


def ensembles() -> results.Table:
    cases = [
        ("distance --d-in 0.1 --d-out 0", "binary"),
        ("distance --d-in 0.1 --d-out 0.5", "binary"),
        ("distance --d-in 0.1 --d-out 1", "binary"),
        ("independent --kappa 0.5", "binary"),
        ("pairs --overlap 0.8", "gaussian"),
        ("pairs --overlap -0.8", "gaussian"),
        ("independent --kappa 0.5", "gaussian"),
    ]

    def seconds(ensemble: str, inputs: str) -> list[float]:
        return [capacity(f"{ensemble} --inputs {inputs}", n, m)[0] for n, m in INSTANCES.items()]

    plain = {inputs: seconds("independent", inputs) for inputs in ("binary", "gaussian")}
    rows = []
    for ensemble, inputs in cases:
        pairs = zip(seconds(ensemble, inputs), plain[inputs], strict=True)
        rows.append([f"`{ensemble}`", inputs, *(f"{own / base:.2f}" for own, base in pairs)])
    caption = (
        "The whole command's time on one thread, over that of `independent` with the same inputs."
    )
    return caption, ["Ensemble", "Inputs", *(f"N = {n}" for n in INSTANCES)], rows


def threads() -> results.Table:
    rows = []
    for n, instances in ((200, 3000), (200, 60_000), (1000, 100), (1000, 2000)):
        one, two = (capacity("independent", n, instances, count)[0] for count in (1, 2))
        rows.append([str(n), str(instances), f"{one:.1f}", f"{two:.1f}", f"{one / two:.2f}x"])
    caption = "The whole command, on binary patterns. One thread leaves a core to the JIT."
    return caption, ["N", "Instances", "One thread, s", "Two threads, s", "Gain"], rows


def correlated() -> results.Table:
    cases = [
        "pairs --mix 0.9=0.5,-0.9=0.5",
        "tuples --size 3 --overlap -0.45",
        "tuples --size 3 --overlap 0.9",
        "tuples --size 10 --overlap 0.9 --inputs binary",
        "tuples --size 1000 --overlap 0.02",
        "tuples --size 100 --c -0.9 --inputs binary",
        "tuples --overlap-matrix 1,0.7,-0.4;0.7,1,0.1;-0.4,0.1,1",
        "biased --input-bias 0.8 --label-bias 0.8",
        "biased --input-bias 0.8 --label-bias 0.8 --kappa 0.5",
        "sequence",
        "tuples --size 3 --overlap 0.99 --inputs binary",
        "tuples --size 3 --overlap -0.499",
    ]
    n, instances = 500, 60
    rows = []
    for ensemble in cases:
        _, result = capacity(ensemble, n, instances)
        same_entries = round(n * (result["alpha"] / 2) ** 0.5)
        _, plain = capacity(f"independent --inputs {result['inputs']}", same_entries, instances)
        ratio = result["instance_seconds"]["p50"] / plain["instance_seconds"]["p50"]
        rows.append([f"`{ensemble}`", result["inputs"], str(same_entries), f"{ratio:.1f}"])
    caption = (
        f"The median time of {instances} thresholds at N = {n}, over that of `independent` "
        "with the same inputs and as many matrix entries."
    )
    return caption, ["Ensemble", "Inputs", "N of `independent`", "Cost"], rows


def textbook_rule(table: Matrix) -> float:
    """Seconds for 1000 epochs of the same rule: in order, with no bias and no early stop."""
    rule = Perceptron(max_iter=1000, tol=None, shuffle=False, fit_intercept=False)
    inputs = np.ascontiguousarray(table[:, :-1])
    start = time.perf_counter()
    rule.fit(inputs, table[:, -1])
    return time.perf_counter() - start


def perceptron() -> results.Table:
    rows = []
    for n in (200, 2000):
        table = generate("independent", n, 2 * n, 0)
        ours, theirs = [], []
        for _ in range(ROUNDS):
            ours.append(jmh.score(jmh.launch("PerceptronBenchmark", "-p", f"n={n}")[0]))
            theirs.append(median(textbook_rule(table) for _ in range(9 if n == 200 else 1)))
        rows.append([str(n), *compared(ours, theirs)])
    caption = (
        "1000 epochs of the perceptron rule on 2N binary patterns, set-up included: the warm Java "
        f"API against scikit-learn's `Perceptron`. Median and range of {ROUNDS} rounds."
    )
    return caption, ["N", "percap, ms", "scikit-learn, ms", "Ratio"], rows


PARTS: dict[str, Callable[[], results.Table]] = {
    "thresholds": thresholds,
    "ensembles": ensembles,
    "threads": threads,
    "correlated": correlated,
    "perceptron": perceptron,
}


def main() -> None:
    names = sys.argv[1:] or list(PARTS)
    if not set(names) <= PARTS.keys():
        sys.exit(f"the parts are {', '.join(PARTS)}")
    percap("theory independent")  # Builds, if need be, before anything is timed.
    for name in names:
        results.write(
            f"race-{name}", f"The race: {name}", f"bench/run race {name}", [PARTS[name]()]
        )


if __name__ == "__main__":
    main()
