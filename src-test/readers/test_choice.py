"""Which array of a container is the data, and which holds the labels."""

from pathlib import Path
from typing import Any

import numpy as np
import pytest

from arrays import check
from reading import refused

X = np.arange(24.0).reshape(6, 4)
Y = np.arange(6) % 2
TRIALS = np.arange(6)
NAMES = np.array(["cat", "heron"])


@pytest.mark.parametrize(
    "arrays",
    [
        {"X": X, "y": Y, "other": X + 1, "complex": X + 1j},
        {"X": X, "y": Y, "labels": NAMES},
        {"X": X, "y": Y, "labels": NAMES[Y]},
        {"features": X, "y": Y, "labels": Y + 1},
        {"features": X, "y": Y, "names": NAMES[Y].astype(object), "settings": np.array({})},
        {"features": X, "y": Y, "weights": np.ones((4, 3)) + 1j},
        {"set/features": X, "set/y": Y},
    ],
)
def test_one_plausible_reading_is_taken(arrays: dict[str, Any], tmp_path: Path) -> None:
    np.savez(tmp_path / "a.npz", **arrays)
    check(tmp_path / "a.npz", X, Y)


@pytest.mark.parametrize(
    ("arrays", "cause"),
    [
        ({"X": X, "y": Y, "labels": TRIALS // 3}, "choose one with `label`"),
        ({"X": X, "a/y": Y, "b/y": Y}, "choose one with `label`"),
        ({"X": np.c_[X, Y], "y": Y.astype(object)}, "'y' holds pickled"),
        ({"X": X, "y": np.eye(2)[Y]}, "one-hot"),
        ({"X": X + 1j, "y": Y, "other": X}, "'X' is complex"),
        ({"set/X": X[:, 0].astype(object), "set/y": Y, "set/other": X}, "'set/X' holds pickled"),
        ({"features": X + 1j, "y": Y, "other": X}, "'features' is complex"),
        ({"features": X, "y": Y, "other": X}, "with `array`"),
        ({"features": X.T, "y": Y, "other": X}, "with `array`"),
        ({"features": X.T, "y": Y, "trials": TRIALS}, "with `array`"),
        ({"features": TRIALS.astype(object), "y": Y, "trials": TRIALS}, "with `array`"),
    ],
)
def test_nothing_is_guessed(arrays: dict[str, Any], cause: str, tmp_path: Path) -> None:
    np.savez(tmp_path / "a.npz", **arrays)
    assert cause in refused(tmp_path / "a.npz")


@pytest.mark.parametrize(
    ("start", "name"),
    [
        (b"PAR1\x15\x04\x15\x00", "Parquet"),
        (b'\x40\0\0\0\0\0\0\0{"X":', "safetensors"),
        (b"CDF\x01\0\0\0\0", "classic netCDF"),
    ],
)
def test_other_formats_are_named(start: bytes, name: str, tmp_path: Path) -> None:
    (tmp_path / "a").write_bytes(start + bytes(100))
    assert name in refused(tmp_path / "a")
