"""Times one pair of fresh JVMs, in short slices that take turns on one core."""

import json
import math
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from percap_bench.compare.sides import Side
from percap_bench.project import Failure

SLICE_SECONDS = 0.008
WORKLOAD_SECONDS = 0.6
FEWEST_ROUNDS = 5


class Disagreement(Exception):
    """The two sides gave different answers."""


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

    def run(self, workload: int, first: int, count: int) -> list[float]:
        """The seconds, and the two ends of the summed answers."""
        print(workload, first, count, file=self.process.stdin, flush=True)
        return self.read()

    def pin(self, fork: int) -> None:
        """The compilers stay free, so that an idle side's do not slow the other."""
        if sys.platform == "linux":
            cores = sorted(os.sched_getaffinity(0))
            for thread in Path(f"/proc/{self.process.pid}/task").iterdir():
                with suppress(ProcessLookupError, FileNotFoundError):
                    if "Compiler" not in (thread / "comm").read_text():
                        os.sched_setaffinity(int(thread.name), {cores[fork % len(cores)]})


@contextmanager
def started(side: Side, descriptions: list[str]) -> Iterator[Jvm]:
    pipe, command = subprocess.PIPE, side.driver(descriptions)
    with (
        tempfile.TemporaryFile("w+") as errors,
        subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=errors, text=True) as process,
    ):
        try:
            yield Jvm(process, errors)
        finally:
            process.kill()


def log_ratios(base: Side, head: Side, descriptions: list[str], fork: int) -> list[list[float]]:
    """For each workload, ln(head's time / base's time) in each round of A, B, B, A.

    A steady drift of the machine cancels within a round. Rounds alternate who is A.
    """
    with started(base, descriptions) as old, started(head, descriptions) as new:
        usual = [max(pair) for pair in zip(old.read(), new.read(), strict=True)]
        old.pin(fork)
        new.pin(fork)
        found = []
        for k, description in enumerate(descriptions):
            count, rounds = max(1, round(SLICE_SECONDS / usual[k])), list[float]()
            end = time.perf_counter() + WORKLOAD_SECONDS
            while len(rounds) < FEWEST_ROUNDS or time.perf_counter() < end:
                order = (new, old, old, new) if (fork + len(rounds)) % 2 else (old, new, new, old)
                first = 1000 * fork + count * len(rounds)
                seconds, lows, highs = zip(
                    *(jvm.run(k, first, count) for jvm in order), strict=True
                )
                if max(lows) > min(highs):
                    raise Disagreement(f"{description}, {count} instances from {first}")
                outer = math.log((seconds[0] + seconds[3]) / (seconds[1] + seconds[2]))
                rounds.append(outer if order[0] is new else -outer)
            found.append(rounds)
    return found
