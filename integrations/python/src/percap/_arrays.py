"""Hands NumPy arrays to Java and back, without losing a digit."""

import ctypes
from typing import Any

import jpype
import jpype.nio
import numpy as np
from numpy.typing import ArrayLike, NDArray

from percap._jvm import Java, java
from percap._results import Doubles

_LARGEST_BUFFER = 2**31 - 9


def matrix(data: ArrayLike, name: str = "X") -> NDArray[Any]:
    """A row a sample, with any further axes flattened, in a type that the engine reads."""
    array = _plain(data, name)
    if array.dtype.kind not in "biuf":
        raise ValueError(f"{name} holds {array.dtype}; give a dense array of real numbers")
    if array.ndim < 2 or array.size == 0:
        raise ValueError(f"{name} has the shape {array.shape}; it needs rows and columns")
    wanted = next((t for t in (np.int8, np.float32) if np.can_cast(array.dtype, t)), np.float64)
    with np.errstate(over="ignore"):
        converted = np.require(array, wanted, ["C_CONTIGUOUS", "ALIGNED"])
    if array.itemsize >= 8 and not np.can_cast(array.dtype, np.float64, "equiv"):
        _refuse_rounding(array, converted, name)
    return converted.reshape(len(array), -1)


def _refuse_rounding(given: NDArray[Any], doubles: Doubles, name: str) -> None:
    with np.errstate(invalid="ignore"):
        rounded = (doubles.astype(given.dtype) != given) & ~np.isnan(doubles)
    if given.dtype.kind != "f":
        # The largest integers round up to a double that cannot be cast back.
        rounded |= doubles == float(np.iinfo(given.dtype).max)
    if rounded.any():
        place = tuple(int(i) for i in np.unravel_index(rounded.argmax(), rounded.shape))
        raise ValueError(
            f"{name}{list(place)} is {given[place]!s}, which no double holds exactly; "
            "use astype(float) if rounding will do"
        )


def samples(rows: NDArray[Any]) -> Java:
    """Packs what `matrix` gives. The engine reads the array in place, and keeps no hold on it."""
    count, dimension = rows.shape
    pack = java("percap.patterns.Samples").of
    if rows.nbytes > _LARGEST_BUFFER:

        def read(row: int, out: Java) -> None:
            out[:dimension] = rows[row].astype(np.float64, copy=False)

        return pack(count, dimension, jpype.JProxy("percap.patterns.Samples$Rows", {"read": read}))
    # Given the array itself, JPype would refuse a read-only one, and would keep it alive until the
    # JVM next collects garbage.
    memory = (ctypes.c_char * rows.nbytes).from_address(rows.ctypes.data)
    buffer = jpype.nio.convertToDirectBuffer(memory)
    buffer.order(java("java.nio.ByteOrder").nativeOrder())
    if rows.dtype == np.int8:
        return pack(buffer, dimension)
    return pack(
        buffer.asFloatBuffer() if rows.dtype == np.float32 else buffer.asDoubleBuffer(), dimension
    )


def classes(labels: ArrayLike) -> tuple[NDArray[Any], NDArray[np.intp]]:
    """The distinct labels in sorted order, and each row's place among them."""
    array = _plain(labels, "the labels")
    if array.ndim == 2 and 1 in array.shape:
        array = array.ravel()
    if array.ndim != 1:
        raise ValueError(f"the labels have the shape {array.shape}; give one a row")
    try:
        if (missing := np.flatnonzero(array != array)).size:
            raise ValueError(f"label {missing[0]} is NaN")
        return np.unique(array, return_inverse=True)
    except TypeError as failure:
        raise ValueError(f"the labels are missing or of mixed kinds: {failure}") from None


def signs(labels: ArrayLike) -> NDArray[Any]:
    """+1 for the greater of two labels. A lone label is -1 if it is False, 0 or below."""
    values, places = classes(labels)
    if len(values) > 2:
        raise ValueError(
            f"the labels have {len(values)} values; give two, such as y == {values.tolist()[0]!r}"
        )
    if len(values) == 1 and not (values.dtype.kind in "biuf" and values[0] <= 0):
        return np.ones_like(places)
    return 2 * places - 1


def to_ints(values: NDArray[Any]) -> Java:
    return jpype.JArray(jpype.JInt)(values.astype(np.int32))


def from_doubles(values: Java) -> Doubles:
    return np.array(memoryview(values), dtype=np.float64)


def _plain(data: ArrayLike, name: str) -> NDArray[Any]:
    if np.ma.is_masked(data):
        raise ValueError(f"there are masked entries in {name}; fill them, or drop their rows")
    return np.asarray(data)
