"""The answers on arrays. No result of the package holds a Java object, so all can be pickled."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

type Doubles = NDArray[np.float64]


class UndecidedError(RuntimeError):
    """Neither proof was found, the bounds on a margin stay apart, or there is no estimate yet."""


@dataclass(frozen=True, eq=False, kw_only=True)
class _Answer:
    rank: int | None = field(default=None, compare=False)
    """The directions above the data's rounding. None if the data is taken literally, or if it is
    large and the answer holds whatever its rank is; `percap.rank` finds it then."""
    notes: tuple[str, ...] = field(default=(), compare=False)
    """What was left out, and what the proof then claims."""


@dataclass(frozen=True, eq=False)
class Verdict(_Answer):
    """An answer with its proof, in the data's own units. It is true if the data is separable."""

    separable: bool
    weights: Doubles | None = None
    """If separable: with the bias, they classify every row."""
    bias: float | None = None
    multipliers: Doubles | None = None
    """If not: one a row, and positive on the rows that conflict."""
    margin_bound: float | None = None
    """If not: the margin that the multipliers prove no weights to exceed."""

    def __bool__(self) -> bool:
        return self.separable


@dataclass(frozen=True, eq=False)
class Margin(_Answer):
    """The largest margin, between two proved bounds."""

    separable: bool
    margin: float
    """What the weights give every row. NaN unless separable."""
    bound: float
    """No weights have a larger margin."""
    weights: Doubles | None
    bias: float | None
    multipliers: Doubles | None
    """One a row; they prove the bound."""
    support: NDArray[np.intp]
    """The rows that hold the margin, or that conflict."""


@dataclass(frozen=True)
class Threshold(_Answer):
    """The first `low` rows are proved separable, and the first `high` proved not."""

    low: int
    high: int | None
    """None if no such count was found."""
    undecided: bool
    """Whether the search ended at a count for which it found neither proof."""
    weights: Doubles | None = field(default=None, compare=False, repr=False)
    """With the bias, they classify the first `low` rows. None if `low` is 0."""
    bias: float | None = field(default=None, compare=False, repr=False)
    multipliers: Doubles | None = field(default=None, compare=False, repr=False)
    """One for each of the first `high` rows, which they prove not separable."""
