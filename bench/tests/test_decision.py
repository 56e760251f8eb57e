"""The rule by which compare calls a workload slower."""

import math

import numpy as np
import pytest

from percap_bench.compare.decision import Verdict, fork_mean, judge, looks


def forks(*changes: float) -> list[float]:
    return [math.log1p(change) for change in changes]


@pytest.mark.parametrize(
    ("samples", "verdict"),
    [
        (forks(0.15, 0.14, 0.16), Verdict.SLOWER),
        (forks(-0.15, -0.14, -0.16), Verdict.FASTER),
        (forks(0.030, 0.031, 0.029), Verdict.NO_SLOWER),
        (forks(0.5, -0.2, 0.3), Verdict.IN_DOUBT),
        (forks(0.1, -0.1, 0), Verdict.IN_DOUBT),
        (forks(0, 0, 0), Verdict.NO_SLOWER),
    ],
)
def test_a_slowdown_must_pass_threshold_and_interval(
    samples: list[float], verdict: Verdict
) -> None:
    assert judge(samples, 0.05, 10).verdict == verdict


def test_the_threshold_is_the_callers() -> None:
    assert judge(forks(0.15, 0.14, 0.16), 0.2, 10).verdict == Verdict.NO_SLOWER


def test_the_interval_is_students() -> None:
    change = judge([0.1, 0.2, 0.3], 0.05, 2)
    assert math.log1p(change.low) == pytest.approx(0.2 - 4.3027 * 0.1 / math.sqrt(3), abs=1e-4)


def test_more_workloads_need_more_evidence() -> None:
    samples = forks(0.06, 0.1, 0.14)
    assert judge(samples, 0.05, 1).verdict == Verdict.SLOWER
    assert judge(samples, 0.05, 30).verdict == Verdict.IN_DOUBT


def test_a_stalled_slice_does_not_move_a_fork() -> None:
    assert fork_mean([0.1] * 9 + [3]) == pytest.approx(0.1)


def test_looks_end_at_the_most_forks() -> None:
    assert looks(3) == [3]
    assert looks(10) == [3, 6, 10]


@pytest.mark.parametrize(("slowdown", "fewest", "most"), [(0, 0, 4), (0.15, 95, 100)])
def test_alarms_in_a_hundred_noisy_comparisons(slowdown: float, fewest: int, most: int) -> None:
    random, workloads, counts = np.random.default_rng(1), 10, looks(10)

    def is_caught(change: float) -> bool:
        samples = random.normal(math.log1p(change), 0.05, counts[-1]).tolist()
        verdicts = (judge(samples[:n], 0.05, workloads * len(counts)).verdict for n in counts)
        return next((one for one in verdicts if one != Verdict.IN_DOUBT), None) == Verdict.SLOWER

    changes = [slowdown] + [0] * (workloads - 1)
    assert fewest <= sum(any(map(is_caught, changes)) for _ in range(100)) <= most
