"""A command's result as a row of a table, and the typed fields that read it."""

import math
from collections.abc import Callable, Iterator, Mapping, ValuesView
from typing import TYPE_CHECKING, Any, Self, overload

import numpy as np

from percap._results import Doubles

_SPANS = ("ci95", "_bounds", "_range")
"""The endings of the keys whose two numbers are a low and a high end."""


class Field[T]:
    """An attribute that reads the key of its own name, or another."""

    def __init__(self, read: Callable[[Any], T], key: str = "") -> None:
        self.read, self.key = read, key

    def __set_name__(self, owner: type, name: str) -> None:
        self.key = self.key or name

    @overload
    def __get__(self, result: None, owner: type) -> Self: ...
    @overload
    def __get__(self, result: "Result", owner: type) -> T: ...
    def __get__(self, result: "Result | None", owner: type) -> Self | T:
        return self if result is None else self.read(result.get(self.key))


def number(value: float | None) -> float:
    return math.nan if value is None else value


def count(value: int | None) -> int:
    return value or 0


def text(value: str | None) -> str:
    return value or ""


def texts(value: list[str] | None) -> tuple[str, ...]:
    return tuple(value or ())


def span(value: list[float | None] | None) -> tuple[float, float]:
    low, high = value or (None, None)
    return number(low), number(high)


def optional[T](kind: Callable[[Any], T]) -> Callable[[Any], T | None]:
    return lambda value: None if value is None else kind(value)


def vector(value: list[float]) -> Doubles:
    return np.array(value, dtype=np.float64)


def pairs(value: list[list[float | None]] | None) -> Doubles:
    """A row a pair, with NaN for null."""
    return np.array(value or [], dtype=np.float64).reshape(-1, 2)


def ends(value: list[list[float | None]] | None) -> Doubles:
    """A row a bracket, with inf for a high end that was not found."""
    found = pairs(value)
    return np.where(np.isnan(found), math.inf, found)


class Json(dict[str, Any]):
    """A result's whole JSON object. Calling it does what `dict.values` would for the result."""

    def __call__(self) -> ValuesView[Any]:
        return dict(_columns(self)).values()


class Result(dict[str, Any]):
    """One result of a command.

    As a dict it holds the columns of a table, which are those of the command's CSV, so pandas takes
    a list of results. `result[key]` also reads the keys of the JSON that are no columns.
    """

    values: Json  # type: ignore[assignment]
    """The command's whole JSON object, parameters included."""

    notes = Field(texts)

    def __init__(self, row: Mapping[str, Any]) -> None:
        super().__init__(_columns(row))
        self.__dict__["values"] = Json(row)

    def __missing__(self, key: str) -> Any:  # noqa: ANN401
        return self.values[key]

    def __contains__(self, key: object) -> bool:
        return super().__contains__(key) or key in self.values

    def get(self, key: str, default: Any = None, /) -> Any:  # noqa: ANN401
        return self[key] if key in self else default  # noqa: SIM401

    def __repr__(self) -> str:
        return f"{type(self).__name__}({super().__repr__()})"

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"a result's {name} cannot be changed")

    if not TYPE_CHECKING:  # So that a type checker still finds a misspelt field.

        def __getattr__(self, name: str) -> Any:  # noqa: ANN401
            if name != "values" and not name.startswith("_") and name in self:
                return self[name]
            raise AttributeError(f"this {type(self).__name__} has no '{name}'")


def _columns(row: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Joins nested keys, gives each end of a span a column, and leaves out lists but the notes."""
    for key, value in row.items():
        if isinstance(value, dict):
            yield from _columns(value, f"{prefix}{key}_")
        elif key.endswith(_SPANS) and not (value and isinstance(value[0], list)):
            ends = f"{prefix}{key}_low", f"{prefix}{key}_high"
            yield from zip(ends, value or (None, None), strict=True)
        elif key == "notes" or not (isinstance(value, list) or key == "brackets"):
            yield prefix + key, value
