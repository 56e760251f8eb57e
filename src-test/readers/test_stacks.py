"""Stacks of instances in one file."""

import gzip
import subprocess
import sys
from pathlib import Path
from typing import Any

import h5py
import jpype
import numpy as np
import pytest
import scipy.io
from numpy.typing import NDArray

from arrays import NUMBERS, Rng, numbers, ordered, pick
from reading import Data, Refusal, accepted, instances

RNG = np.random.default_rng(1)
X = RNG.normal(size=(5, 12, 3))
Y = RNG.choice([-1, 1], size=(5, 12))


def stack(rng: Rng, dtype: np.dtype[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    """The three lengths differ. About half of the stacks are large enough to be mapped."""
    shape = (int(rng.integers(2, 8)), int(rng.integers(100, 200)), pick(rng, [9, 90]))
    return numbers(rng, shape, dtype), rng.integers(2, size=shape[:2]).astype(dtype)


def joined(x: NDArray[Any], y: NDArray[Any]) -> NDArray[Any]:
    return np.concatenate([x, y[..., None]], axis=2)


def laid_out(rng: Rng, array: NDArray[Any]) -> NDArray[Any]:
    return np.asfortranarray(array) if rng.random() < 0.5 else np.ascontiguousarray(array)


def check(file: Path, x: NDArray[Any], y: NDArray[Any], **options: object) -> list[Data]:
    found = instances(file, **options)
    assert isinstance(found, list), found
    assert [data.name for data in found] == [f"{file}[{k}]" for k in range(len(x))]
    for data, rows, labels in zip(found, x, y, strict=True):
        np.testing.assert_array_equal(data.entries, rows.astype(float))
        np.testing.assert_array_equal(np.array(data.labels, float), labels.astype(float))
    return found


def refusal(file: Path, **options: object) -> str:
    found = instances(file, **options)
    assert isinstance(found, Refusal)
    return found.message


def test_numpy(seed: int, tmp_path: Path) -> None:
    rng = np.random.default_rng(seed)
    x, y = stack(rng, ordered(rng, NUMBERS))
    transpose = bool(rng.random() < 0.3)
    whole, data = (a.swapaxes(1, 2) if transpose else a for a in (joined(x, y), x))
    np.save(tmp_path / "a.npy", laid_out(rng, whole))
    check(tmp_path / "a.npy", x, y, transpose=transpose, keep=1)
    save = pick(rng, [np.savez, np.savez_compressed])
    save(tmp_path / "a.npz", seeds=np.arange(len(x)), y=laid_out(rng, y), X=laid_out(rng, data))
    check(tmp_path / "a.npz", x, y, transpose=transpose)
    np.save(tmp_path / "x.npy", laid_out(rng, data))
    np.save(tmp_path / "y.npy", laid_out(rng, y))
    np.savetxt(tmp_path / "y.txt", y, delimiter=pick(rng, " ,\t"))
    labels = tmp_path / pick(rng, ["y.npy", "y.txt"])
    check(tmp_path / "x.npy", x, y, labels=labels, transpose=transpose)


def test_hdf5(seed: int, tmp_path: Path) -> None:
    rng = np.random.default_rng(seed)
    x, y = stack(rng, ordered(rng, NUMBERS))
    layouts: list[dict[str, Any]] = [{}, {"chunks": (1, 64, 7)}, {"compression": "gzip"}]
    with h5py.File(tmp_path / "a.h5", "w", userblock_size=pick(rng, [0, 512])) as file:
        file.create_dataset("X", data=x, **pick(rng, layouts))
        file["y"] = y
    check(tmp_path / "a.h5", x, y)


def test_matlab(seed: int, tmp_path: Path) -> None:
    rng = np.random.default_rng(seed)
    x, y = stack(rng, np.dtype(pick(rng, ["f8", "f4", "i2", "u1"])))
    last, transpose = rng.random(2) < 0.5
    data = x.swapaxes(1, 2) if transpose else x
    arrays = {"X": np.moveaxis(data, 0, 2), "y": y.T} if last else {"X": data, "y": y}
    scipy.io.savemat(tmp_path / "a.mat", arrays, do_compression=bool(rng.random() < 0.5))
    check(tmp_path / "a.mat", x, y, transpose=bool(transpose))
    with h5py.File(tmp_path / "b.mat", "w", userblock_size=512) as file:
        for name, array in arrays.items():
            file[name] = array.T.astype(float)
            file[name].attrs["MATLAB_class"] = np.bytes_("double")
    check(tmp_path / "b.mat", x, y, transpose=bool(transpose))


@pytest.mark.parametrize("axis", [0, 2])
def test_a_lone_matlab_array_needs_values_that_show_its_layout(axis: int, tmp_path: Path) -> None:
    scipy.io.savemat(tmp_path / "a.mat", {"data": np.moveaxis(joined(X, Y), 0, axis)})
    check(tmp_path / "a.mat", X, Y)
    scipy.io.savemat(tmp_path / "a.mat", {"data": np.moveaxis(np.sign(joined(X, Y)), 0, axis)})
    assert "first axis or the last" in refusal(tmp_path / "a.mat")


def test_a_third_axis_of_the_labels_settles_equal_lengths(tmp_path: Path) -> None:
    x = np.moveaxis(X[:3], 0, 2)
    scipy.io.savemat(tmp_path / "a.mat", {"X": x, "y": Y[:3].T})
    assert "first axis or the last" in refusal(tmp_path / "a.mat")
    scipy.io.savemat(tmp_path / "a.mat", {"X": x, "y": Y[:3].T[:, None, :]})
    check(tmp_path / "a.mat", X[:3], Y[:3])


def test_one_instance_is_a_stack(tmp_path: Path) -> None:
    np.savez(tmp_path / "a.npz", X=X[:1], y=Y[:1])
    check(tmp_path / "a.npz", X[:1], Y[:1])


def test_instances_share_their_classes(tmp_path: Path) -> None:
    y = Y.copy()
    y[0] = -1
    np.save(tmp_path / "a.npy", joined(X, y))
    assert check(tmp_path / "a.npy", X, y)[0].classes == ["-1", "1"]


def test_a_gzipped_stack_with_its_labels_first(tmp_path: Path) -> None:
    with gzip.open(tmp_path / "a.npy.gz", "wb") as file:
        np.save(file, np.roll(joined(X, Y), 1, axis=2))
    check(tmp_path / "a.npy.gz", X, Y, label=1)


@pytest.mark.parametrize(
    "arrays",
    [
        {"X": X, "y": np.arange(5) % 2},
        {"X": X, "y": np.arange(5)[:, None] % 2},
        {"X": X[0], "y": Y[0], "weights": X},
        {"features": X[0], "y": Y[:1], "kernel": X[:1]},
    ],
)
def test_other_files_are_one_instance(arrays: dict[str, Any], tmp_path: Path) -> None:
    np.savez(tmp_path / "a.npz", **arrays)
    found, one = instances(tmp_path / "a.npz"), accepted(tmp_path / "a.npz")
    assert isinstance(found, list)
    assert [(d.name, d.summary, d.labels) for d in found] == [(one.name, one.summary, one.labels)]
    np.testing.assert_array_equal(found[0].entries, one.entries)


@pytest.mark.parametrize(
    ("arrays", "cause"),
    [
        ({"X": X, "y": Y.T}, "is 5x12x3 and array 'y' is 12x5"),
        ({"X": X.swapaxes(1, 2), "y": Y}, "give `transpose`"),
        ({"X": np.moveaxis(X, 0, 2), "y": Y.T}, "a stack is [instance, row, feature]"),
        ({"X": X, "y": Y, "labels": Y[::-1]}, "several arrays may be the labels"),
        ({"one": X, "other": X, "y": Y}, "choose one data array"),
        ({"X": X + 1j, "y": Y}, "is complex"),
        ({"X": np.ones((30, 3, 3)), "y": np.eye(3)[np.arange(30) % 3]}, "one-hot"),
        ({"X": np.where(X[3, 1, 2] == X, np.nan, X), "y": Y}, "[3]: the array, row 2, column 3"),
        ({"X": X, "y": np.where(X[..., 0] == X[3, 1, 0], np.nan, Y)}, "'y' at [3, 1]"),
        ({"X": X}, "would be the label"),
        ({"X": X[:0]}, "is empty"),
    ],
)
def test_nothing_is_guessed(arrays: dict[str, Any], cause: str, tmp_path: Path) -> None:
    np.savez(tmp_path / "a.npz", **arrays)
    assert cause in refusal(tmp_path / "a.npz")


def test_a_mapped_member_has_its_checksum_compared(tmp_path: Path) -> None:
    np.savez(tmp_path / "a.npz", X=np.tile(X, 100), y=Y)
    damaged = bytearray((tmp_path / "a.npz").read_bytes())
    damaged[5000] ^= 1
    (tmp_path / "a.npz").write_bytes(damaged)
    assert "checksum" in refusal(tmp_path / "a.npz")


SUM_OF_FIRST_ENTRIES = """
import sys, jpype
jpype.startJVM("-Xmx32m", "--add-modules=jdk.incubator.vector", classpath=sys.argv[1])
import reading
for file in sys.argv[2:]:
    print(sum(data.entries[0, 0] for data in reading.instances(reading.Path(file))))
"""


def test_a_stack_may_be_larger_than_the_heap(tmp_path: Path) -> None:
    x = np.random.default_rng(2).integers(-9, 9, size=(250, 200, 100)).astype(float)
    y = np.sign(x[:, :, 1] + x[:, :, 2] + 0.5)
    np.save(tmp_path / "a.npy", joined(x, y))
    np.savez(tmp_path / "a.npz", y=y, X=x)
    scipy.io.savemat(tmp_path / "a.mat", {"X": np.moveaxis(x, 0, 2), "y": y.T})
    for name, chunks in [("a.h5", None), ("chunked.h5", (1, 200, 100))]:
        with h5py.File(tmp_path / name, "w") as file:
            file.create_dataset("X", data=x, chunks=chunks)
            file["y"] = y
    files = list(tmp_path.iterdir())
    class_path = str(jpype.JClass("java.lang.System").getProperty("java.class.path"))
    command = [sys.executable, "-c", SUM_OF_FIRST_ENTRIES, class_path, *map(str, files)]
    sums = subprocess.check_output(command, cwd=Path(__file__).parent, text=True)
    assert sums.split() == [str(x[:, 0, 0].sum())] * 5
    for path in files:
        path.unlink()
