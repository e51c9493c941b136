"""python cells.py FILE.h5ad writes 100,000 cells of 20,000 genes, with 100 million counts in gzipped chunks."""
import sys

import anndata
import numpy as np
from scipy import sparse

CELLS, GENES, PER_CELL, KINDS = 100_000, 20_000, 1_000, 10
random = np.random.default_rng(1)
# A cell has one gene of each stretch of 20, close to the one that its kind prefers.
stretch = GENES // PER_CELL
preferred = random.integers(stretch - 3, size=(KINDS, PER_CELL), dtype="i4")
preferred += np.arange(0, GENES, stretch, dtype="i4")
genes = preferred[random.integers(KINDS, size=CELLS)]
genes += random.integers(4, size=genes.shape, dtype="i1")
counts = random.integers(1, 5, size=genes.size, dtype="i1").astype("f4")
ends = np.arange(0, genes.size + 1, PER_CELL, dtype="i4")
matrix = sparse.csr_matrix((counts, genes.ravel(), ends), (CELLS, GENES))
anndata.AnnData(matrix).write_h5ad(sys.argv[1], compression="gzip", compression_opts=1)
