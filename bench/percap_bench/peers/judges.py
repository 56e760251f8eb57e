"""Judges the weights that a peer found against what percap has proved."""

from collections.abc import Callable

import numpy as np

from percap_bench.launcher import Matrix
from percap_bench.project import Failure

CANNOT_REFUTE = ["scikit-learn", "liblinear"]
"""Their failure to separate is no answer."""

type Judge = Callable[[str, list[float]], str | None]
"""Takes a peer and the margins of its weights, and names their fault if they have one."""


def margin(rows: Matrix, weights: list[float]) -> float:
    length = np.linalg.norm(weights)
    return float(np.min(rows @ weights) / length) if length > 0 else 0.0


def verdicts_are(proved: list[bool]) -> Judge:
    def judge(peer: str, margins: list[float]) -> str | None:
        found = [value > 1e-9 for value in margins]
        if any(theirs and not ours for theirs, ours in zip(found, proved, strict=True)):
            raise Failure(f"{peer} separates an instance that percap refutes")
        if peer in CANNOT_REFUTE and not all(found):
            return f"no answer to {found.count(False)} of {len(found)}"
        missed = sum(proved) - sum(found)
        return f"wrong on {missed} of {len(found)}" if missed else None

    return judge


def margins_are(proved: list[float]) -> Judge:
    def judge(peer: str, margins: list[float]) -> str | None:
        shares = np.divide(margins, proved)
        if shares.max() > 1 + 1e-7:
            raise Failure(f"{peer} finds a larger margin than percap")
        short = np.count_nonzero(shares < 1 - 1e-5)
        return f"short on {short} of {len(shares)}" if short else None

    return judge
