"""One round of A, B, B, A, in which a steady drift of the machine cancels."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum


class Clock(StrEnum):
    WALL = "wall"
    CPU = "cpu"


class Disagreement(Exception):
    """The two sides gave different answers."""


@dataclass(frozen=True)
class Timing:
    seconds: float
    answers: list[tuple[float, float]]
    """The two ends of each answer. Any two right answers overlap."""


def log_ratio(
    base: Callable[[], Timing], head: Callable[[], Timing], turn: int, what: str
) -> float:
    """ln(head's time / base's time). Successive turns alternate who is A."""
    a, b, sign = (head, base, 1) if turn % 2 else (base, head, -1)
    runs = [a(), b(), b(), a()]
    if len({len(run.answers) for run in runs}) > 1:
        raise Disagreement(what)
    for answers in zip(*(run.answers for run in runs), strict=True):
        if max(low for low, _ in answers) > min(high for _, high in answers):
            raise Disagreement(what)
    outer, inner = runs[0].seconds + runs[3].seconds, runs[1].seconds + runs[2].seconds
    return sign * math.log(outer / inner)
