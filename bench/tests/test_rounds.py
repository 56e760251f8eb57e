"""What a comparison makes of its sides' times and answers."""

import math
import sys

import pytest

from percap_bench.compare import cold, command
from percap_bench.compare.decision import Verdict
from percap_bench.compare.rounds import Clock, Disagreement, Timing, log_ratio
from percap_bench.project import Failure


@pytest.mark.parametrize(("turn", "order"), [(0, "bhhb"), (1, "hbbh")])
def test_sides_take_turns_and_the_ratio_is_heads_over_bases(turn: int, order: str) -> None:
    calls = []

    def run(side: str, seconds: float) -> Timing:
        calls.append(side)
        return Timing(seconds, [(1, 1)])

    found = log_ratio(lambda: run("b", 2), lambda: run("h", 3), turn, "")
    assert found == pytest.approx(math.log(1.5))
    assert "".join(calls) == order


def compared(base: object, head: object) -> float:
    old, new = (Timing(1, cold.bracketed({"brackets": it})) for it in (base, head))
    return log_ratio(lambda: old, lambda: new, 0, "")


def test_brackets_that_hold_the_same_threshold_agree() -> None:
    assert compared([[4, 5], [8, 9]], [[2, 6], [7, None]]) == 0


@pytest.mark.parametrize("other", [[[4, 5], [9, 10]], [[8, 9], [4, 5]], [[4, 5]]])
def test_each_instance_must_agree(other: list[list[int]]) -> None:
    with pytest.raises(Disagreement):
        compared([[4, 5], [8, 9]], other)


@pytest.mark.parametrize("clock", Clock)
def test_a_cold_start_reads_the_answer_among_the_jvms_lines(clock: Clock) -> None:
    launch = [sys.executable, "-c", """print('[gc] Using G1\\n{"alpha_c": 2}')"""]
    [(low, high)] = cold.timed(launch, cold.COMMANDS["cold-theory"], clock).answers
    assert 1.999999 < low < 2 < high < 2.000001


def test_a_cold_start_without_an_answer_fails() -> None:
    with pytest.raises(Failure, match="printed no JSON"):
        cold.timed([sys.executable, "-c", ""], cold.COMMANDS["cold-theory"], Clock.WALL)


@pytest.mark.parametrize(
    ("verdicts", "lenient", "strict"),
    [
        ([Verdict.FASTER, Verdict.NO_SLOWER], 0, 0),
        ([Verdict.NO_SLOWER, Verdict.IN_DOUBT], 0, 4),
        ([Verdict.IN_DOUBT, Verdict.SLOWER], 1, 1),
    ],
)
def test_doubt_fails_only_on_request(verdicts: list[Verdict], lenient: int, strict: int) -> None:
    assert command.status(verdicts, fail_in_doubt=False) == lenient
    assert command.status(verdicts, fail_in_doubt=True) == strict
