"""Decides from paired timings whether a workload has become slower.

A sample is one pair of fresh JVMs: the mean of ln(head's time / base's time) over its slices.
"""

import math
from dataclasses import dataclass
from enum import StrEnum
from statistics import mean, stdev

from scipy import stats

FEWEST_FORKS = 3

FALSE_ALARMS = 0.05
"""The most often that the intervals of a whole comparison of equal sides may show a slowdown."""

MISSES = 0.05
"""The most often that a look may clear a workload whose slowdown is just at the threshold."""


class Verdict(StrEnum):
    SLOWER = "slower"
    FASTER = "faster"
    NO_SLOWER = "no slower"
    IN_DOUBT = "in doubt"


@dataclass(frozen=True)
class Change:
    """Head's time over base's, less 1, with its confidence interval."""

    estimate: float
    low: float
    high: float
    verdict: Verdict


def fork_mean(log_ratios: list[float]) -> float:
    """Trimmed, since another process or a collection now and then stalls one slice."""
    return float(stats.trim_mean(log_ratios, 0.2))


def looks(most_forks: int) -> list[int]:
    """The counts of forks at which to decide. Each look is another chance of a false alarm."""
    return sorted({FEWEST_FORKS, (FEWEST_FORKS + most_forks) // 2, most_forks})


def judge(samples: list[float], threshold: float, decisions: int) -> Change:
    """Student's interval, widened by Bonferroni's rule for so many workloads times looks."""
    centre, error = mean(samples), stdev(samples) / math.sqrt(len(samples))

    def reach(chance: float) -> float:
        return float(stats.t.isf(chance, len(samples) - 1)) * error

    width, limit = reach(FALSE_ALARMS / decisions), math.log1p(threshold)
    if centre > limit and centre - width > 0:
        verdict = Verdict.SLOWER
    elif centre < -limit and centre + width < 0:
        verdict = Verdict.FASTER
    elif centre + reach(MISSES) <= limit:
        verdict = Verdict.NO_SLOWER
    else:
        verdict = Verdict.IN_DOUBT
    return Change(
        math.expm1(centre), math.expm1(centre - width), math.expm1(centre + width), verdict
    )
