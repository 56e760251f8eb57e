"""Times one pair of fresh JVMs, in short slices that take turns on one core."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO

from percap_bench.compare.rounds import Clock, Timing, log_ratio
from percap_bench.compare.sides import Side
from percap_bench.project import Failure

SLICE_SECONDS = 0.008
WORKLOAD_SECONDS = 0.6
FEWEST_ROUNDS = 5


@dataclass(frozen=True)
class Jvm:
    process: subprocess.Popen[str]
    errors: IO[str]

    def read(self) -> list[float]:
        """Skips whatever a user's flags make the JVM print."""
        said = []
        for line in self.process.stdout or ():
            if line.startswith("= "):
                numbers: list[float] = json.loads(line[2:])
                return numbers
            said.append(line)
        self.errors.seek(0)
        raise Failure(f"a side's JVM ended:\n{''.join(said)}{self.errors.read()}")

    def run(self, workload: int, first: int, count: int) -> Timing:
        """The one answer is the sum of the instances' answers."""
        print(workload, first, count, file=self.process.stdin, flush=True)
        seconds, low, high = self.read()
        return Timing(seconds, [(low, high)])

    def pin(self, fork: int) -> None:
        """The compilers stay free, so that an idle side's do not slow the other."""
        if sys.platform == "linux":
            cores = sorted(os.sched_getaffinity(0))
            for thread in Path(f"/proc/{self.process.pid}/task").iterdir():
                with suppress(ProcessLookupError, FileNotFoundError):
                    if "Compiler" not in (thread / "comm").read_text():
                        os.sched_setaffinity(int(thread.name), {cores[fork % len(cores)]})


@contextmanager
def started(side: Side, descriptions: list[str], clock: Clock) -> Iterator[Jvm]:
    pipe, command = subprocess.PIPE, side.driver(descriptions, clock)
    with (
        tempfile.TemporaryFile("w+") as errors,
        subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=errors, text=True) as process,
    ):
        try:
            yield Jvm(process, errors)
        finally:
            process.kill()


def log_ratios(
    base: Side, head: Side, descriptions: list[str], fork: int, clock: Clock
) -> list[list[float]]:
    """For each workload, ln(head's time / base's time) in each round."""
    with started(base, descriptions, clock) as old, started(head, descriptions, clock) as new:
        usual = [max(pair) for pair in zip(old.read(), new.read(), strict=True)]
        old.pin(fork)
        new.pin(fork)
        found = []
        for k, description in enumerate(descriptions):
            count, rounds = max(1, round(SLICE_SECONDS / usual[k])), list[float]()
            end = time.perf_counter() + WORKLOAD_SECONDS
            while len(rounds) < FEWEST_ROUNDS or time.perf_counter() < end:
                first = 1000 * fork + count * len(rounds)
                before, after = (partial(jvm.run, k, first, count) for jvm in (old, new))
                what = f"{description}, {count} instances from {first}"
                rounds.append(log_ratio(before, after, fork + len(rounds), what))
            found.append(rounds)
    return found
