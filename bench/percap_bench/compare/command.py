"""Compares the speed of two commits, two JDKs or two sets of JVM flags."""

import argparse
import json
import math
import shlex
import tempfile
from collections.abc import Collection
from dataclasses import asdict
from pathlib import Path

from percap_bench import project
from percap_bench.compare import cold, decision, duel, sides
from percap_bench.compare.decision import Change, Verdict
from percap_bench.compare.rounds import Clock, Disagreement
from percap_bench.compare.sides import Side
from percap_bench.project import Failure, say
from percap_bench.report import tables

SLOWER = 1
DISAGREED = 3
IN_DOUBT = 4

WARM = {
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
WORKLOADS = [*WARM, *cold.COMMANDS]


def options() -> argparse.ArgumentParser:
    """The help is in bench/run, which prints it before there is a Python to run this."""
    parser = argparse.ArgumentParser(prog="bench/run compare", add_help=False)
    for side in ("base", "head"):
        parser.add_argument(side, metavar=side.upper())
        parser.add_argument(f"--{side}-jdk", type=Path, default=project.jdk(), metavar="DIR")
        parser.add_argument(f"--{side}-flags", type=shlex.split, default=[], metavar="FLAGS")
    parser.add_argument("--only", metavar="NAME,...")
    parser.add_argument("--threshold", type=float, default=5, metavar="PERCENT")
    parser.add_argument("--forks", type=int, default=10, metavar="F")
    parser.add_argument("--clock", choices=[it.value for it in Clock], default=Clock.WALL)
    parser.add_argument("--fail-in-doubt", action="store_true")
    parser.add_argument("--json", action="store_true")
    return parser


def parse(words: list[str]) -> argparse.Namespace:
    parser, known = options(), ", ".join(WORKLOADS)
    given = parser.parse_args(words)
    given.clock = Clock(given.clock)
    given.only = list(WORKLOADS if given.only is None else dict.fromkeys(given.only.split(",")))
    for name in set(given.only) - set(WORKLOADS):
        parser.error(f"--only: '{name}' is no workload; they are {known}")
    if not 0 <= given.threshold < math.inf:
        parser.error(f"--threshold is {given.threshold}; it must be a percentage of 0 or more")
    if given.forks < decision.FEWEST_FORKS:
        parser.error(f"--forks is {given.forks}; an interval needs {decision.FEWEST_FORKS} or more")
    for home in (given.base_jdk, given.head_jdk):
        if not (home / "bin/java").exists():
            parser.error(f"{home} is no JDK: it has no bin/java")
    return given


def has(side: Side, name: str) -> bool:
    return WARM[name] in side.workloads if name in WARM else side.command_jar is not None


def one_fork(
    base: Side, head: Side, names: list[str], fork: int, clock: Clock
) -> dict[str, list[float]]:
    """Each workload's log ratios. The warm JVMs have ended before a cold one starts."""
    found: dict[str, list[float]] = {}
    if warm := [name for name in names if name in WARM]:
        rounds = duel.log_ratios(base, head, [WARM[name] for name in warm], fork, clock)
        found.update(zip(warm, rounds, strict=True))
    for name in names:
        if name in cold.COMMANDS:
            found[name] = cold.log_ratios(base, head, cold.COMMANDS[name], fork, clock)
    return found


def measure(
    base: Side, head: Side, names: list[str], threshold: float, most_forks: int, clock: Clock
) -> dict[str, tuple[Change, list[float]]]:
    """Each workload's change and samples. Those in doubt get more forks, until one is slower."""
    samples: dict[str, list[float]] = {name: [] for name in names}
    looks, changes, doubtful = decision.looks(most_forks), {}, names
    for fork in range(1, most_forks + 1):
        say(f"fork {fork}: {', '.join(doubtful)}")
        for name, log_ratios in one_fork(base, head, doubtful, fork, clock).items():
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


def status(verdicts: Collection[Verdict], fail_in_doubt: bool) -> int:
    if Verdict.SLOWER in verdicts:
        return SLOWER
    return IN_DOUBT if fail_in_doubt and Verdict.IN_DOUBT in verdicts else 0


def main(words: list[str]) -> int:
    given = parse(words)
    old, new = sides.resolve(given.base), sides.resolve(given.head)
    with tempfile.TemporaryDirectory() as scratch:
        base = sides.prepare(old, given.base_jdk, given.base_flags, Path(scratch))
        head = sides.prepare(new, given.head_jdk, given.head_flags, Path(scratch))
        names = [it for it in given.only if has(base, it) and has(head, it)]
        if not names:
            raise Failure("none of the workloads can run on both commits")
        try:
            found = measure(base, head, names, given.threshold / 100, given.forks, given.clock)
        except Disagreement as where:
            say(f"bench/run: the two sides give different answers on {where}")
            return DISAGREED
    skipped = [name for name in given.only if name not in names]
    result = {
        "base": described(base),
        "head": described(head),
        "cpu": project.cpu(),
        "clock": given.clock,
        "threshold": given.threshold / 100,
        "workloads": {name: asdict(it) | {"samples": forks} for name, (it, forks) in found.items()},
        "skipped": skipped,
    }
    print(json.dumps(result) if given.json else as_table(found, skipped))
    return status([it.verdict for it, _ in found.values()], given.fail_in_doubt)
