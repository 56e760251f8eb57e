"""Reads a file through percap's DataFile, for comparison with the library that wrote it."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import jpype
import numpy as np
from numpy.typing import NDArray

type JavaObject = Any


@dataclass(frozen=True)
class Data:
    entries: NDArray[np.float64]
    labels: list[str]
    """The name of each row's class. Whole numbers have no decimal point."""
    summary: str
    notes: list[str]
    name: str
    classes: list[str]


@dataclass(frozen=True)
class Refusal:
    message: str


def read(file: Path, **options: object) -> Data | Refusal:
    """Options are the command line's, as in label="kind" or drop_missing=True.

    Any failure but a BadFile is raised.
    """
    try:
        return _data(jpype.JClass("percap.io.data.DataFile").read(file, _settings(options)))
    except jpype.JClass("percap.io.BadFile") as refusal:
        return Refusal(str(refusal.getMessage()).removeprefix(f"{file}: "))


def instances(file: Path, **options: object) -> list[Data] | Refusal:
    """Each instance of a stack. They are asked for twice, backwards, from several threads."""
    try:
        found = list(jpype.JClass("percap.io.data.DataFile").instances(file, _settings(options)))
        with ThreadPoolExecutor(3) as pool:
            both = list(pool.map(_detached, 2 * found[::-1]))
    except jpype.JClass("percap.io.BadFile") as refusal:
        return Refusal(str(refusal.getMessage()))
    return both[: len(found) - 1 : -1]


def _detached(supplier: JavaObject) -> Data:
    """A thread that stayed attached would keep the JVM from ending."""
    jpype.JClass("java.lang.Thread").attachAsDaemon()
    return _data(supplier.get())


def _settings(options: dict[str, object]) -> JavaObject:
    java = jpype.JClass
    given = java("java.util.HashMap")()
    for name, value in options.items():
        if value is not False:
            given.put(name.replace("_", "-"), "true" if value is True else str(value))
    return java("percap.io.data.ReadOptions").of(java("percap.ensemble.Arguments")(given))


def _data(dataset: JavaObject) -> Data:
    samples = dataset.samples()
    entries = np.empty((samples.count(), samples.dimension()))
    row = jpype.JDouble[int(samples.dimension())]
    for index in range(len(entries)):
        samples.row(index, row)
        entries[index] = np.asarray(row)
    classes = [str(name) for name in dataset.classes()]
    labels = [classes[index] for index in np.asarray(dataset.classOf())]
    notes = [str(note) for note in dataset.notes()]
    return Data(entries, labels, str(dataset.summary()), notes, str(dataset.name()), classes)


def accepted(file: Path, **options: object) -> Data:
    result = read(file, **options)
    assert isinstance(result, Data), result
    return result


def refused(file: Path, **options: object) -> str:
    """The refusal's message, without the file's name."""
    result = read(file, **options)
    assert isinstance(result, Refusal), result.summary
    return result.message
