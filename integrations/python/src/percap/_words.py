"""Turns a call's arguments into the words of a command line."""

import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

type Name = str | os.PathLike[str]
type Names = Name | Iterable[Name]
type Value = float | Name | np.number[Any] | np.bool_ | Mapping[float, float] | None
type Values = Value | Iterable[Value | Iterable[float]]

_ONE_VALUE = {"ignore", "keep", "positive", "negative", "overlap_matrix"}
"""A list for one of these is a single value, and makes no sweep."""

_WRITTEN = {"out", "plot", "proofs", "o"}
"""These name what a command writes."""

_TEXT_ONLY = {"json", "csv", "help", "h"}
"""These choose what a terminal is shown."""


@dataclass(frozen=True)
class Request:
    """A command with its positional arguments and its options, all as text."""

    command: str
    names: list[str]
    options: dict[str, str | None]
    """A flag has the value None."""
    sweeps: bool
    """Whether the caller gave a list of values, even of one."""

    def words(self, jvm_folder: str) -> list[str]:
        """The JVM would write to the folder that it started in, even after an os.chdir."""
        words = [self.command, "--json"]
        for name, text in self.options.items():
            option = "-" + name if name in ("n", "o") else "--" + name.replace("_", "-")
            if text and name in _WRITTEN and not os.path.isabs(text) and os.getcwd() != jvm_folder:
                text = os.path.join(os.getcwd(), text)
            words.append(option if text is None else f"{option}={text}")
        return [*words, "--", *self.names]


def request(command: str, names: Iterable[Names], options: Mapping[str, Values]) -> Request:
    given = {name: _plain(value) for name, value in options.items() if value is not None}
    if refused := sorted(given.keys() & _TEXT_ONLY):
        raise ValueError(f"{refused[0]} is only for the command line; Python gets result objects")
    if command == "separable" and "bias" in given and not given.pop("bias"):
        given["no_bias"] = True
    texts: dict[str, str | None] = {}
    for name, value in given.items():
        if name == "header" and isinstance(value, bool):
            texts[name] = "yes" if value else "no"
        elif isinstance(value, bool) and name not in ("positive", "negative"):
            if value:
                texts[name] = None
        elif name not in ("ignore", "keep") or value != []:
            texts[name] = _text(name, value)
    sweeps = any(isinstance(value, list) for name, value in given.items() if name not in _ONE_VALUE)
    return Request(command, flat(names), texts, sweeps)


def with_keywords(message: str) -> str:
    """The engine spells its own messages as keywords, but the parser of options does not.

    Its messages end in a pointer to the help.
    """
    if not message.endswith(" --help')"):
        return message

    def keyword(flag: re.Match[str]) -> str:
        return flag[1].replace("-", "_")

    problem, _, manual = message.rpartition(" (see ")
    spelled = re.sub(r"(?<=[' ])--?([a-zA-Z][\w-]*)(?:=[^']*)?", keyword, problem)
    return f"{spelled} (see {manual}"


def is_name(value: object) -> bool:
    return isinstance(value, str | os.PathLike)


def flat(names: Iterable[Names]) -> list[str]:
    """Each argument is a name, or a list of names."""
    found: list[object] = []
    for name in names:
        listed = [name] if is_name(name) or not isinstance(name, Iterable) else list(name)
        if not listed:
            raise ValueError("the list of paths is empty")
        found += listed
    texts = [os.fspath(name) for name in found if isinstance(name, str | os.PathLike)]
    if len(texts) < len(found):
        wrong = next(name for name in found if not is_name(name))
        raise TypeError(f"a command takes names and paths, but was given a {type(wrong).__name__}")
    return texts


def _plain(value: object) -> object:
    """With a list for any collection of values, and Python's bool for NumPy's."""
    if isinstance(value, np.ndarray) and value.ndim == 0:
        value = value[()]
    if isinstance(value, np.bool_):
        return bool(value)
    if isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping):
        return [_plain(item) for item in value]
    return value


def _text(name: str, value: object) -> str:
    if isinstance(value, os.PathLike | bytes):
        return os.fsdecode(value)
    if isinstance(value, Mapping):
        return ",".join(f"{key}={share}" for key, share in value.items())
    if not isinstance(value, list):
        return str(value)
    if not value:
        raise ValueError(f"{name} is an empty list; give it one value or more")
    items = [_text(name, item) for item in value]
    if name == "overlap_matrix" and all(isinstance(row, list) for row in value):
        return ";".join(items)
    for item in items:
        if "," in item:
            raise ValueError(f"the list for {name} holds '{item}', which would be cut at its comma")
    return ",".join(items)
