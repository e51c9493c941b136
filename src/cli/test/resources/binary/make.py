"""Writes this folder's files, which all hold the table of cells.csv. Needs anndata, h5py and SciPy.

The layouts that anndata no longer writes, and Cell Ranger's, are built with h5py.
"""
import gzip
import os
import shutil

import anndata
import h5py
import numpy as np
import pandas as pd
from scipy import sparse

os.chdir(os.path.dirname(os.path.abspath(__file__)))
X = np.random.default_rng(1).poisson(0.9, (7, 5)).astype("f4") * [1, 200, 3, 1, 2]
X = X.astype("f4")
X[3] = 0
CELLS = [f"cell{i}" for i in range(7)]
GENES = ["A", "B", "B", "C", "D"]
IDS = [f"id{i}" for i in range(5)]
KINDS, CODES = ["T cell", "naïve"], np.array([0, 1, -1, 0, 1, 1, 0], "i1")
TEXT = h5py.string_dtype()
pd.DataFrame(X, columns=["A", "B_id1", "B_id2", "C", "D"]).to_csv("cells.csv", index=False)


def current(name, x, **options):
    obs = pd.DataFrame(index=CELLS)
    obs["kind"] = pd.Categorical.from_codes(CODES, KINDS)
    obs["depth"] = pd.array([1, 2, None, 4, 5, 6, 7], "Int32")
    data = anndata.AnnData(x, obs, pd.DataFrame({"gene_ids": IDS}, GENES))
    if name == "layers":
        data.raw = data.copy()
        data.layers["counts"] = data.X.copy()
        data.X = data.X * 2
    data.write_h5ad(name + ".h5ad", **options)


def compressed(group, matrix, **options):
    for part in "data", "indices", "indptr":
        group.create_dataset(part, data=getattr(matrix, part), **options)


def ten_x(group):
    matrix = sparse.csc_matrix(X.T.astype("i4"))
    compressed(group, matrix, chunks=(4,), compression="gzip", shuffle=True)
    group["shape"] = np.array(matrix.shape, "u8")
    group["barcodes"] = np.array(CELLS, "S")


anndata.settings.allow_write_nullable_strings = True
current("dense", X, compression="gzip")
current("csc", sparse.csc_matrix(X.astype("u2")), compression="lzf")
current("layers", sparse.csr_matrix(X))

with h5py.File("seven.h5ad", "w") as f:  # anndata 0.7
    f.create_dataset("X", data=X, chunks=(2, 3))
    for name, index in ("obs", CELLS), ("var", GENES):
        f.create_dataset(name + "/_index", data=index, dtype=TEXT)
        f[name].attrs["_index"] = "_index"
    f.create_dataset("var/gene_ids", data=IDS, dtype=TEXT)
    f["obs/kind"] = CODES
    f["obs/kind"].attrs["categories"] = f.create_dataset("obs/__categories/kind", data=KINDS, dtype=TEXT).ref
    f["obs"].attrs["column-order"] = ["kind"]

with h5py.File("six.h5ad", "w") as f:  # anndata 0.6
    compressed(f.create_group("X"), sparse.csr_matrix(X))
    f["X"].attrs.update(h5sparse_format="csr", h5sparse_shape=X.shape)
    f["obs"] = np.rec.fromarrays([np.array(CELLS, "S"), CODES], names="index,kind")
    f["var"] = np.rec.fromarrays([np.array(GENES, "S"), np.array(IDS, "S")], names="index,gene_ids")
    f.create_dataset("uns/kind_categories", data=KINDS, dtype=TEXT)

with h5py.File("two.h5", "w") as f:
    for genome in "hg19", "mm10":
        ten_x(f.create_group(genome))
        f[genome + "/genes"], f[genome + "/gene_names"] = np.array(IDS, "S"), np.array(GENES, "S")

for name in "three", "stray":
    with h5py.File(name + ".h5", "w") as f:
        ten_x(f.create_group("matrix"))
        for part, values in ("id", IDS), ("name", GENES), ("feature_type", ["Gene Expression"] * 5):
            f["matrix/features/" + part] = np.array(values, "S")
        if name == "stray":
            f["matrix/indices"][2] = 99

def changed(name):
    return h5py.File(shutil.copy("dense.h5ad", name + ".h5ad"), "r+")


def replace(f, name, data, **options):
    del f[name]
    return f.create_dataset(name, data=data, **options)


def labels(f, name):
    f.copy("obs/kind", "obs/" + name)
    f["obs"].attrs["column-order"] = [*f["obs"].attrs["column-order"], name]


# HDF5 gives no filter parameters to strings, and skips a filter that fails on a chunk.
for name, options in ("lzf", {"compression": "lzf"}), ("shuffle", {"compression": "gzip"}):
    with changed(name) as f:
        replace(f, "X", X, chunks=(2, 2), shuffle=True, fletcher32=True, **options)
        replace(f, "obs/_index", CELLS, dtype=TEXT, shuffle=True, **options)

with changed("unwritten") as f:
    stored = replace(f, "X", None, shape=X.shape, dtype="f4", chunks=(1, 1), fillvalue=1)
    for i, j in np.argwhere(X != 1):
        stored[i, j] = X[i, j]

with changed("repeats") as f:
    del f["X"]
    f["X/data"], f["X/indices"] = np.tile(X / 2, 2).ravel(), np.tile(np.arange(5), 14)
    f["X/indptr"] = np.arange(8) * 10
    f["X"].attrs.update({"encoding-type": "csr_matrix", "shape": X.shape})

with changed("namesakes") as f:
    f["layers/X"], f["layers/raw"] = X + 1, X + 2
    f.pop("raw", None)
    f["raw/X"] = X
    f.copy("var", "raw/var")

with changed("labels") as f:
    labels(f, "T/NK")
    labels(f, "C")

with changed("antibodies") as f:
    replace(f, "X", np.c_[X, 1000 * X[:, 0]])
    for name, values in ("_index", GENES + ["CD3"]), ("gene_ids", IDS + ["CD3"]):
        replace(f, "var/" + name, values, dtype=TEXT)
    f["var/feature_types"] = ["GEX"] * 5 + ["ADT"]

# So many members need nested tables in the group's heap, and four levels in its tree.
with h5py.File("dense.h5ad") as old, h5py.File("wide.h5ad", "w", libver="latest") as f:
    for name in "X", "var":
        old.copy(name, f)
    f["obs/n"] = np.arange(7)
    numbers = [f"measurement{i}" for i in range(28000)]
    for name in numbers:
        f["obs/" + name] = f["obs/n"]
    for name in "_index", "kind":
        old.copy("obs/" + name, f["obs"])
    f["obs"].attrs.update({"_index": "_index", "column-order": numbers[:5200] + ["kind"]})
with open("wide.h5ad", "rb") as plain, gzip.GzipFile("wide.h5ad.gz", "wb", mtime=0) as packed:
    shutil.copyfileobj(plain, packed)
os.remove("wide.h5ad")

with h5py.File("genomes.h5", "w") as f:
    matrix = sparse.csc_matrix(np.insert(X, [0, 3], 7, axis=1).T)
    compressed(f.create_group("matrix"), matrix)
    f["matrix/shape"], f["matrix/barcodes"] = matrix.shape, np.array(CELLS, "S")
    for part, own, other in (
        ("id", IDS, ["idα", "idβ"]),
        ("name", GENES, ["IFN-γ", "A"]),
        ("feature_type", ["Gene Expression"] * 5, ["Gene Expression"] * 2),
        ("genome", ["mm10"] * 5, ["GRCh38"] * 2),
    ):
        values = [text.encode() for text in [other[0], *own[:3], other[1], *own[3:]]]
        # Both kinds of string are labelled as ASCII.
        kind = h5py.string_dtype("ascii") if part == "id" else "S20"
        f["matrix/features/" + part] = np.array(values, kind)

with h5py.File("other.h5", "w") as f:
    f["weights"] = X

np.save("doubles.npy", X.astype("f8"))
np.save("fortran.npy", np.asfortranarray(X.astype(">u2")))
np.save("turned.npy", np.ascontiguousarray(X.T))
np.save("cube.npy", X.reshape(7, 5, 1))
np.save("complex.npy", X.astype("c8"))
