"""Compares the speed of two commits, two JDKs or two sets of JVM flags."""

import argparse
import json
import math
import shlex
import tempfile
from dataclasses import asdict
from pathlib import Path

from percap_bench import project
from percap_bench.compare import decision, duel, sides
from percap_bench.compare.decision import Change, Verdict
from percap_bench.compare.sides import Side
from percap_bench.project import Failure, say
from percap_bench.report import tables

SLOWER = 1
DISAGREED = 3

WORKLOADS = {
    "threshold-binary": "Thresholds:BINARY:333",
    "threshold-gaussian": "Thresholds:GAUSSIAN:200",
    "bracket": "CoarseThresholds:BINARY:1000",
    "margin": "Margins:GAUSSIAN:200",
    "perceptron": "Epochs:BINARY:200",
    "binary-weights": "BinaryThresholds:BINARY:31",
    "volume": "Volumes:BINARY:15",
    "bit-fields": "Fields:BITS:1000",
    "float-fields": "Fields:FLOATS:200",
    "float-sums": "Sums:FLOATS:200",
    "cholesky": "Cholesky:DOUBLES:500",
}


def parse(words: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="bench/run compare",
        description=f"{__doc__} Exit status: 0 no slowdown, {SLOWER} slower, "
        f"{project.FAILED} bad usage or a failed build or run, {DISAGREED} different answers.",
    )
    for side in ("base", "head"):
        parser.add_argument(side, metavar=side.upper(), help="a commit; both may be the same")
        parser.add_argument(
            f"--{side}-jdk", type=Path, default=project.jdk(), metavar="DIR", help="runs that side"
        )
        parser.add_argument(
            f"--{side}-flags",
            type=shlex.split,
            default=[],
            metavar="FLAGS",
            help=f"follow that commit's own JVM flags; write --{side}-flags='-Xa -Xb'",
        )
    known = ", ".join(WORKLOADS)
    parser.add_argument("--only", metavar="NAME,...", help=f"some of: {known}")
    parser.add_argument("--threshold", type=float, default=5, metavar="PERCENT", help="default 5")
    parser.add_argument("--forks", type=int, default=10, help="the most pairs of JVMs; default 10")
    parser.add_argument("--json", action="store_true", help="JSON in place of the table")
    given = parser.parse_args(words)
    given.only = list(WORKLOADS if given.only is None else dict.fromkeys(given.only.split(",")))
    for name in set(given.only) - WORKLOADS.keys():
        parser.error(f"--only: '{name}' is no workload; they are {known}")
    if not 0 <= given.threshold < math.inf:
        parser.error(f"--threshold is {given.threshold}; it must be a percentage of 0 or more")
    if given.forks < decision.FEWEST_FORKS:
        parser.error(f"--forks is {given.forks}; an interval needs {decision.FEWEST_FORKS} or more")
    for home in (given.base_jdk, given.head_jdk):
        if not (home / "bin/java").exists():
            parser.error(f"{home} is no JDK: it has no bin/java")
    return given


def measure(
    base: Side, head: Side, names: list[str], threshold: float, most_forks: int
) -> dict[str, tuple[Change, list[float]]]:
    """Each workload's change and samples. Those in doubt get more forks, until one is slower."""
    samples: dict[str, list[float]] = {name: [] for name in names}
    looks, changes, doubtful = decision.looks(most_forks), {}, names
    for fork in range(1, most_forks + 1):
        say(f"fork {fork}: {', '.join(doubtful)}")
        rounds = duel.log_ratios(base, head, [WORKLOADS[name] for name in doubtful], fork)
        for name, log_ratios in zip(doubtful, rounds, strict=True):
            samples[name].append(decision.fork_mean(log_ratios))
        if fork in looks:
            for name in doubtful:
                changes[name] = decision.judge(samples[name], threshold, len(names) * len(looks))
            doubtful = [name for name in doubtful if changes[name].verdict == Verdict.IN_DOUBT]
        if not doubtful or any(it.verdict == Verdict.SLOWER for it in changes.values()):
            break
    return {name: (changes[name], samples[name]) for name in names}


def described(side: Side) -> dict[str, object]:
    return {
        "commit": side.commit,
        "jdk": project.jdk_version(side.jdk),
        "jvm_flags": side.flags,
        "own_sources": side.workloads.own,
    }


def as_table(found: dict[str, tuple[Change, list[float]]], skipped: list[str]) -> str:
    rows = [
        [
            name,
            f"{it.estimate:+.1%}",
            f"{it.low:+.1%} to {it.high:+.1%}",
            str(len(forks)),
            it.verdict,
        ]
        for name, (it, forks) in found.items()
    ]
    rows += [[name, "", "", "", "skipped: a side lacks it"] for name in skipped]
    return tables.grid(["Workload", "Change in time", "Interval", "Forks", "Verdict"], rows)


def main(words: list[str]) -> int:
    given = parse(words)
    old, new = sides.resolve(given.base), sides.resolve(given.head)
    with tempfile.TemporaryDirectory() as scratch:
        base = sides.prepare(old, given.base_jdk, given.base_flags, Path(scratch))
        head = sides.prepare(new, given.head_jdk, given.head_flags, Path(scratch))
        names = [
            it for it in given.only if all(WORKLOADS[it] in side.workloads for side in (base, head))
        ]
        if not names:
            raise Failure("none of the workloads compiles against both commits")
        try:
            found = measure(base, head, names, given.threshold / 100, given.forks)
        except duel.Disagreement as where:
            say(f"bench/run: the two sides give different answers on {where}")
            return DISAGREED
    skipped = [name for name in given.only if name not in names]
    result = {
        "base": described(base),
        "head": described(head),
        "cpu": project.cpu(),
        "threshold": given.threshold / 100,
        "workloads": {name: asdict(it) | {"samples": forks} for name, (it, forks) in found.items()},
        "skipped": skipped,
    }
    print(json.dumps(result) if given.json else as_table(found, skipped))
    return SLOWER if any(it.verdict == Verdict.SLOWER for it, _ in found.values()) else 0
