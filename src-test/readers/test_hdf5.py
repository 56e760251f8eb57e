"""HDF5 files, compared entry by entry with what h5py reads from them."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import h5py
import numpy as np
import pytest

from arrays import NUMBERS, WORDS, Rng, check, numbers, ordered, pick, sample_shape, words
from reading import refused

VERSIONS = ["earliest", "v108", "v110", "v112", "v114", "latest"]
PAGED: dict[str, Any] = {"fs_strategy": "page", "fs_persist": True}
X = np.arange(24.0).reshape(6, 4)
Y = np.arange(6) % 2


def storage(rng: Rng, shape: tuple[int, ...], dtype: np.dtype[Any]) -> dict[str, Any]:
    """Arguments of create_dataset."""
    plist = h5py.h5p.create(h5py.h5p.DATASET_CREATE)
    settings: dict[str, Any] = {"dcpl": plist, "track_order": pick(rng, [True, False])}
    layout = pick(rng, ["compact", "contiguous", "early", *["chunked"] * 7])
    if layout == "compact" and np.prod(shape) * dtype.itemsize < 30000:
        plist.set_layout(h5py.h5d.COMPACT)
    if layout in ("compact", "contiguous"):
        return settings
    settings["chunks"] = tuple(pick(rng, [1, n, int(rng.integers(1, n + 1))]) for n in shape)
    if rng.random() < 0.7:
        settings["maxshape"] = tuple(pick(rng, [n, n + 1, 3 * n, None]) for n in shape)
    if layout == "early":
        plist.set_alloc_time(h5py.h5d.ALLOC_TIME_EARLY)
        return settings
    settings["compression"] = pick(rng, [None, "gzip", "lzf"])
    settings["shuffle"] = pick(rng, [True, False])
    if dtype.kind in "iuf" and dtype.str[1:] != "f2" and rng.random() < 0.2:
        settings["scaleoffset"] = pick(rng, [0, 2, 5, 8])
    elif dtype.kind != "O" and rng.random() < 0.5:
        # The checksum comes before the compression or after it.
        if rng.random() < 0.5:
            plist.set_fletcher32()
        else:
            settings["fletcher32"] = True
    return settings


def add_unrelated(rng: Rng, file: h5py.File) -> None:
    """Enough members and attributes for heaps and trees, and of types that are no data."""
    for k in range(pick(rng, [0, 0, 12, 60])):
        file[f"number {k}"] = k
        file["X"].attrs[f"ß{k}"] = "ß" * k
    file["X"].attrs["large"] = np.zeros(pick(rng, [1, 1000]))
    file["X"].attrs["complex"] = 1j
    file["regions"] = np.array([file["X"].regionref[:1]], h5py.regionref_dtype)
    file["records"] = np.zeros(3, "i4,f8,S3")
    file["type"] = np.dtype("f4")
    file["nothing"] = h5py.Empty("f4")
    file["far"] = h5py.ExternalLink("other.h5", "X")
    file["dangling"] = h5py.SoftLink("/nowhere")
    file["again"] = file["/"]


def test_every_entry(seed: int, tmp_path: Path) -> None:
    rng = np.random.default_rng(seed)
    path = tmp_path / "a.h5"
    shape, dtype = sample_shape(rng), ordered(rng, NUMBERS)
    x = numbers(rng, shape, dtype)
    text = np.array(words(rng, len(x)), h5py.string_dtype())
    y = pick(rng, [text, np.char.encode(text.astype(str)), x.reshape(len(x), -1)[:, 0]])
    with h5py.File(
        path,
        "w",
        libver=(pick(rng, VERSIONS), "latest"),
        **pick(rng, [{}, {"userblock_size": 512}, {"userblock_size": 1 << 15}, PAGED]),
        track_order=pick(rng, [True, False]),
    ) as file:
        file["kind"] = dtype
        stored = file.create_dataset(
            "X",
            shape,
            pick(rng, [dtype, file["kind"]]),
            fillvalue=pick(rng, [None, 1, 7, np.nan if dtype.kind == "f" else 0]),
            **storage(rng, shape, dtype),
        )
        for _ in range(pick(rng, [0, 1, 3])):
            part = tuple(slice(rng.integers(n), None, rng.integers(1, 4)) for n in shape)
            stored[part] = x[part]
        if rng.random() < 0.5:
            stored[...] = x
        if stored.chunks and stored.maxshape != shape and rng.random() < 0.3:
            later = zip(shape[1:], stored.maxshape[1:], strict=True)
            stored.resize((len(x), *(rng.integers(1, (most or 20) + 1) for _, most in later)))
        file.create_dataset("y", data=y, **storage(rng, y.shape, y.dtype))
        add_unrelated(rng, file)
    with h5py.File(path) as file:
        check(path, file["X"][...], file["y"][...])


@pytest.mark.parametrize("libver", ["earliest", "v110", "latest"])
@pytest.mark.parametrize("compression", [None, "gzip"])
@pytest.mark.parametrize("maxshape", [(500, 700), (None, 400), (400, None), (None, None)])
def test_large_indexes_with_gaps(
    libver: str, compression: str | None, maxshape: tuple[int | None, ...], tmp_path: Path
) -> None:
    """Arrays of so many chunks have pages, and trees have several levels."""
    rng = np.random.default_rng(1)
    path = tmp_path / "a.h5"
    with h5py.File(path, "w", libver=(libver, "latest")) as file:
        x = file.create_dataset(
            "X", (400, 400), "i2", chunks=(1, 1), maxshape=maxshape, compression=compression
        )
        for rows in slice(0, 2), slice(340, 360), slice(399, 400):
            x[rows, 20:] = rng.integers(1, 999, size=x[rows, 20:].shape)
        file["y"] = np.arange(400) % 2
    with h5py.File(path) as file:
        expected = np.array([file["X"][row] for row in range(400)])
    check(path, expected, np.arange(400) % 2)


@pytest.mark.parametrize("libver", ["earliest", "latest"])
def test_a_group_of_very_many_links(libver: str, tmp_path: Path) -> None:
    """Their heap has blocks that point to blocks that point to blocks."""
    path = tmp_path / "a.h5"
    with h5py.File(path, "w", libver=libver) as file:
        for k in range(8000):
            file[f"{k:0100}"] = h5py.SoftLink("/X")
        file.update(X=X, y=Y)
    check(path, X, Y, array=f"{7999:0100}")


@pytest.mark.parametrize("libver", [h5py.h5f.LIBVER_EARLIEST, h5py.h5f.LIBVER_LATEST])
def test_addresses_of_four_bytes(libver: int, tmp_path: Path) -> None:
    path = tmp_path / "a.h5"
    creation = h5py.h5p.create(h5py.h5p.FILE_CREATE)
    creation.set_sizes(4, 4)
    access = h5py.h5p.create(h5py.h5p.FILE_ACCESS)
    access.set_libver_bounds(libver, h5py.h5f.LIBVER_LATEST)
    with h5py.File(h5py.h5f.create(bytes(path), fcpl=creation, fapl=access)) as file:
        file.create_dataset("X", data=X, chunks=(4, 3), maxshape=(9, None))
        file["y"] = WORDS[:6]
    check(path, X, WORDS[:6])


def float_type(exponent: int, mantissa: int, order: int = h5py.h5t.ORDER_LE) -> object:
    bits = 1 + exponent + mantissa
    kind = h5py.h5t.IEEE_F32LE.copy()
    kind.set_fields(bits - 1, mantissa, exponent, 0, mantissa)
    kind.set_precision(bits)
    kind.set_size(bits // 8)
    kind.set_ebias(2 ** (exponent - 1) - 1)
    kind.set_order(order)
    return kind


def add_typed(file: h5py.File, kind: object, values: np.ndarray) -> None:
    stored = h5py.h5d.create(file.id, b"X", kind, h5py.h5s.create_simple(values.shape))
    stored.write(h5py.h5s.ALL, h5py.h5s.ALL, values)


@pytest.mark.parametrize("order", [h5py.h5t.ORDER_LE, h5py.h5t.ORDER_BE])
def test_bfloat16(order: int, tmp_path: Path) -> None:
    x = np.ldexp(X - 9, np.arange(-40, 56, 4).reshape(X.shape))
    with h5py.File(tmp_path / "a.h5", "w") as file:
        add_typed(file, float_type(8, 7, order), x)
        file["y"] = Y
    check(tmp_path / "a.h5", x, Y)


@pytest.mark.parametrize("libver", ["earliest", "latest"])
@pytest.mark.parametrize("base", ["i1", ">i2", "i8"])
def test_enumerations_give_their_names(libver: str, base: str, tmp_path: Path) -> None:
    members = {word: k - 3 for k, word in enumerate(WORDS)}
    with h5py.File(tmp_path / "a.h5", "w", libver=libver) as file:
        file["X"] = X
        file.create_dataset("y", data=np.arange(-3, 3), dtype=h5py.enum_dtype(members, base))
    check(tmp_path / "a.h5", X, WORDS[:6])


@pytest.mark.parametrize("libver", ["earliest", "latest"])
def test_soft_links_are_followed(libver: str, tmp_path: Path) -> None:
    path = tmp_path / "a.h5"
    with h5py.File(path, "w", libver=libver) as file:
        file.update({"run/größe": X, "run/kinds": Y, "run/near": h5py.SoftLink("./kinds")})
        file.update(last=h5py.SoftLink("run"), y=h5py.SoftLink("/last/near"))
        file["loop"] = h5py.SoftLink("/loop")
    check(path, X, Y, array="last/größe")
    assert "is a link to '/loop'" in refused(path, label="loop")


def virtual(file: h5py.File) -> None:
    layout = h5py.VirtualLayout(X.shape, X.dtype)
    layout[...] = h5py.VirtualSource("other.h5", "X", X.shape)
    file.create_virtual_dataset("X", layout)


UNREAD: dict[str, Callable[[h5py.File], object]] = {
    "virtual": virtual,
    "external files": lambda f: f.create_dataset("X", X.shape, "f8", external="raw"),
    "link": lambda f: f.update(X=h5py.ExternalLink("other.h5", "X")),
    "szip": lambda f: f.create_dataset("X", data=X, compression="szip"),
    "compound": lambda f: f.update(X=np.zeros(6, "f8,f8")),
    "complex": lambda f: f.update(X=X + 1j),
    "variable length": lambda f: f.create_dataset("X", [6], h5py.vlen_dtype("f8")),
    "floats other than": lambda f: add_typed(f, float_type(4, 3), X),
    "never written": lambda f: f.create_dataset("X", X.shape, "f8", fill_time="never"),
    "fill value": lambda f: f.create_dataset("X", X.shape, "f8", chunks=True, fillvalue=np.nan),
    "is empty": lambda f: f.update(X=h5py.Empty("f8")),
}


@pytest.mark.parametrize("libver", ["earliest", "latest"])
@pytest.mark.parametrize("cause", UNREAD)
def test_what_is_not_read_is_named(cause: str, libver: str, tmp_path: Path) -> None:
    """No other array stands in for it, and it blocks no other."""
    path = tmp_path / "a.h5"
    with h5py.File(path, "w", libver=libver) as file:
        UNREAD[cause](file)
        file.update(other=X, y=Y)
    message = refused(path)
    assert "'X'" in message and cause in message and "damaged" not in message
    check(path, X, Y, array="other")


@pytest.mark.parametrize("link", [h5py.ExternalLink("other.h5", "y"), h5py.SoftLink("/gone")])
def test_a_label_that_is_a_dead_link_is_not_replaced(link: object, tmp_path: Path) -> None:
    with h5py.File(tmp_path / "a.h5", "w") as file:
        file.update(X=np.c_[X, Y], y=link)
    assert "'y' is a link" in refused(tmp_path / "a.h5")


@pytest.mark.parametrize("filters", [{"fletcher32": True}, {"compression": 0}])
def test_a_changed_value_fails_the_checksum(filters: dict[str, Any], tmp_path: Path) -> None:
    path = tmp_path / "a.h5"
    with h5py.File(path, "w") as file:
        file.create_dataset("X", data=X, **filters)
        file["y"] = Y
    path.write_bytes(path.read_bytes().replace(X[3].tobytes(), X[4].tobytes()))
    assert "checksum" in refused(path)


def test_a_truncated_file_is_called_so(tmp_path: Path) -> None:
    path = tmp_path / "a.h5"
    with h5py.File(path, "w") as file:
        file.update(y=Y, X=X)
    path.write_bytes(path.read_bytes()[:-8])
    assert refused(path).startswith("it is truncated")


def test_labels_in_another_charset_never_merge(tmp_path: Path) -> None:
    path = tmp_path / "a.h5"
    with h5py.File(path, "w") as file:
        file.update(X=X, y=np.char.encode(["é", "è"] * 3, "latin-1"))
    assert "`encoding`" in refused(path)
    check(path, X, ["é", "è"] * 3, encoding="ISO-8859-1")
