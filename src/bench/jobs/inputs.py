"""python inputs.py FOLDER PBMC3K [SIZE] writes the inputs of the long jobs.

PBMC3K is the folder with 10x Genomics' matrix.mtx. SIZE multiplies the number of rows.
It needs anndata, pandas, Pillow and Debian's dataset-fashion-mnist.
"""
import gzip
import sys
from pathlib import Path

import anndata
import numpy as np
import pandas as pd
from PIL import Image
from scipy import io

FASHION = Path("/usr/share/datasets/fashion-mnist")
folder, pbmc = Path(sys.argv[1]), Path(sys.argv[2])
size = float(sys.argv[3]) if len(sys.argv) > 3 else 1
random = np.random.default_rng(7)


def rows(usual):
    return int(size * usual)


def unpacked(name, header):
    with gzip.open(FASHION / f"train-{name}-ubyte.gz") as file:
        return np.frombuffer(file.read()[header:], "u1")


def write_cells():
    """A new cell takes each count of two real cells with the chance one half."""
    real = io.mmread(next(pbmc.glob("matrix.mtx*"))).T.tocsr()
    for name, count in ("cells", rows(50_000)), ("few-cells", rows(10_000)):
        first, second = random.integers(real.shape[0], size=(2, count))
        mixed = real[first] + real[second]
        mixed.data = random.binomial(mixed.data.astype("i8"), 0.5).astype("f4")
        mixed.eliminate_zeros()
        anndata.AnnData(mixed).write_h5ad(folder / f"{name}.h5ad")


def write_with_gaps(name, values):
    values = values.astype("f4")
    values[random.random(values.shape) < 0.2] = np.nan
    np.save(folder / name, values)


def write_images():
    images, kinds = unpacked("images-idx3", 16).reshape(-1, 784), unpacked("labels-idx1", 8)
    chosen = np.resize(random.permutation(len(images)), rows(60_000))
    table = pd.DataFrame(images[chosen], columns=[f"pixel{p}" for p in range(784)])
    table["kind"] = ["kind" + str(kind) for kind in kinds[chosen]]
    table.to_csv(folder / "fashion.csv", index=False)
    write_with_gaps("fashion-gaps.npy", images[chosen[: rows(10_000)]])

    # Each colour of the picture is a mosaic of 6 by 8 garments.
    channels = [np.block([[random.choice(images).reshape(28, 28) for _ in range(8)] for _ in range(6)]) for _ in "rgb"]
    shape = int(640 * size**0.5), int(480 * size**0.5)
    clean = 40 + 0.7 * np.array(Image.fromarray(np.dstack(channels)).resize(shape, Image.BICUBIC))
    for name, noise in ("clean", 0), ("noisy", 15):
        pixels = np.clip(random.normal(clean, noise), 0, 255).round().astype("u1")
        Image.fromarray(pixels).save(folder / f"{name}.png")


def write_signatures():
    """Each sample mixes 4 of the first 20 among 70 signatures."""
    kinds = [f"kind{k}" for k in range(96)]
    peaks, floor = (random.dirichlet([spread] * 96, 70) for spread in (0.3, 3))
    catalogue = pd.DataFrame(0.8 * peaks + 0.2 * floor, [f"signature{s}" for s in range(70)], kinds)
    catalogue.to_csv(folder / "catalogue.csv", index_label="name")
    for name, count in ("samples", rows(5000)), ("cohort", rows(500)):
        present = random.random((count, 20)).argsort(axis=1) < 4
        means = (present * random.lognormal(6, 1.2, present.shape)) @ catalogue.values[:20]
        pd.DataFrame(random.poisson(means), columns=kinds).to_csv(folder / f"{name}.csv", index=False)


folder.mkdir(parents=True, exist_ok=True)
write_cells()
write_images()
write_signatures()
parts = random.exponential(size=(rows(20_000), 8)) @ random.gamma(0.5, size=(8, 100))
write_with_gaps("table-gaps.npy", abs(random.normal(parts, 0.2)))
