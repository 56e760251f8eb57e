"""Writes the binary fixtures here. Needs scipy, h5py, and hdf5storage with a numpy it suits."""

import h5py
import hdf5storage
import numpy as np
import scipy.io
import scipy.sparse

# Row i of each numeric array, flattened, is 6 i, 6 i + 1, ..., 6 i + 5.
X = np.arange(24.0).reshape(4, 6)
y = np.array([1, -1, 1, -1])
names = ["cat", "heron", "cat", "heron"]
cube = X.reshape(4, 2, 3)
types = ["i1", "u1", "<i2", ">i2", "<u2", ">u4", "<i4", "<i8", ">u8", "<f2", ">f4", "<f4", ">f8"]
typed = {f"t{k}": X.astype(t) for k, t in enumerate(types)}
edges = {
    "y": y,
    "u8": np.full((4, 1), 255, "u1"),
    "u32": np.full((4, 1), 2**32 - 1, "u4"),
    "i16": np.full((4, 1), -2, "i2"),
    "truth": np.ones((4, 1), bool),
    "huge": np.full((4, 1), 2**53 + 1, "i8"),
    "uhuge": np.full((4, 1), 2**64 - 1, "u8"),
    "complex": X + 1j,
    "nan": np.where(X == 8, np.nan, X),
    "turned": X.T,
}
cells = np.array(names, dtype=object)

np.save("table.npy", np.asfortranarray(np.c_[X, y]))
np.savez_compressed(
    "layers.npz", y=y, names=names, cube=cube, fortran=np.asfortranarray(cube), **typed
)
np.savez_compressed("edges.npz", pickled=cells, **edges)
sparse = scipy.sparse.csc_matrix(X)
layers = {"y": y, "names": cells, "cube": cube, "single": X.astype("f4"), "bytes": X.astype("u1")}
scipy.io.savemat("layers.mat", {**layers, "sparse": sparse, "letters": names})
scipy.io.savemat("edges.mat", edges, do_compression=True)
hdf5storage.savemat("layers73.mat", layers, store_python_metadata=False, truncate_existing=True)
with h5py.File("layers.h5", "w") as file:
    file["y"] = y
    file["names"] = names
    file.create_dataset(
        "net/layer10", data=cube, compression="gzip", shuffle=True, chunks=(3, 2, 2)
    )
    file["net/layer2"] = X.astype("f2")
    file["swapped"] = X.astype(">i2")
with h5py.File("edges.h5", "w") as file:
    file.update(edges)
for form in ["csr", "csc", "coo"]:
    scipy.sparse.save_npz(f"{form}.npz", scipy.sparse.coo_matrix(np.c_[X, y]).asformat(form))
fields = {"y": y, "names": cells, "net": {"cube": cube}, "s": sparse}
scipy.io.savemat("struct.mat", {"set": fields})
with h5py.File("sparse73.mat", "w") as file:
    file["y"] = y
    group = file.create_group("X")
    group.attrs["MATLAB_sparse"] = np.uint64(len(X))
    group.update(data=sparse.data, ir=sparse.indices.astype("u8"), jc=sparse.indptr.astype("u8"))
