"""Times whole commands in turns, each from a fresh JVM."""

import json
import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from resource import RUSAGE_CHILDREN, getrusage

from percap_bench import project
from percap_bench.compare import rounds
from percap_bench.compare.rounds import Clock, Timing
from percap_bench.compare.sides import Side
from percap_bench.launcher import SEED, Result

ROUNDS = 2
"""In a fork, so that each side is A once."""


@dataclass(frozen=True)
class Command:
    arguments: str
    answers: Callable[[Result], list[tuple[float, float]]]


def predicted(result: Result) -> list[tuple[float, float]]:
    """Versions may differ in how they round and when they stop iterating."""
    return [(result["alpha_c"] - 1e-8, result["alpha_c"] + 1e-8)]


def bracketed(result: Result) -> list[tuple[float, float]]:
    return [(low + 1, math.inf if high is None else high) for low, high in result["brackets"]]


COMMANDS = {
    "cold-theory": Command("theory distance --d-in 0.1 --d-out 0", predicted),
    "cold-capacity": Command(
        f"capacity independent -n 100 --instances 20 --seed {SEED}", bracketed
    ),
}


def now(clock: Clock) -> float:
    """CPU time is that of ended children, with all their threads: compiling is part of a start."""
    if clock == Clock.WALL:
        return time.perf_counter()
    usage = getrusage(RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def timed(launch: list[str], command: Command, clock: Clock) -> Timing:
    start = now(clock)
    printed = project.output(*launch, *command.arguments.split(), "--json")
    seconds = now(clock) - start
    # A user's flags may make the JVM print too.
    for line in printed.splitlines():
        if line.startswith('{"'):
            return Timing(seconds, command.answers(json.loads(line)))
    raise project.Failure(f"percap {command.arguments} printed no JSON:\n{printed}")


def log_ratios(base: Side, head: Side, command: Command, fork: int, clock: Clock) -> list[float]:
    """ln(head's time / base's time) in each round."""
    old, new = (partial(timed, side.percap, command, clock) for side in (base, head))
    what = f"percap {command.arguments}"
    return [rounds.log_ratio(old, new, fork + turn, what) for turn in range(ROUNDS)]
