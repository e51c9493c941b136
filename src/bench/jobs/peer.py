"""python peer.py JOB does a long job with scikit-learn, in the folder of its inputs, and prints its answer."""
import sys
import warnings

import anndata
import numpy as np
import pandas as pd
from scipy.special import xlogy
from sklearn.cluster import KMeans
from sklearn.decomposition import NMF
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import normalized_mutual_info_score
from sklearn.preprocessing import normalize

warnings.simplefilter("ignore")


def weighted(name):
    """The counts as CNSC scales them: logarithms, times idf, in rows of unit length."""
    x = anndata.read_h5ad(name).X
    idf = 1 + np.log((1 + x.shape[0]) / (1 + np.bincount(x.indices, minlength=x.shape[1])))
    x.data = np.log1p(x.data) * idf.astype("f4")[x.indices]
    return normalize(x, copy=False)


def cells():
    x = weighted("cells.h5ad")
    nmf = NMF(20, init="nndsvd", max_iter=15, random_state=1)
    np.save("o.npy", nmf.fit_transform(x))
    return f"loss {nmf.reconstruction_err_**2 / x.shape[0]:.4f} without a penalty"


def counts():
    x = anndata.read_h5ad("few-cells.h5ad").X
    nmf = NMF(15, init="nndsvda", solver="mu", beta_loss="kullback-leibler", max_iter=40, random_state=1)
    np.save("o.npy", nmf.fit_transform(x))
    by_row, by_gene = np.ravel(x.sum(1, "f8")), np.ravel(x.sum(0, "f8"))
    entropy = [xlogy(sums, sums).sum() for sums in (x.data.astype("f8"), by_row, by_gene, by_row.sum())]
    usual = entropy[0] - entropy[1] - entropy[2] + entropy[3]
    return f"loss {nmf.reconstruction_err_**2 / 2 / usual:.4f}"


def fashion():
    table = pd.read_csv("fashion.csv")
    return table.drop(columns="kind").to_numpy("f4"), table["kind"]


def classify():
    forest = RandomForestClassifier(oob_score=True, n_jobs=-1, random_state=1).fit(*fashion())
    return f"{forest.oob_score_:.1%} held out, by a random forest"


def cluster():
    x, kinds = fashion()
    return f"NMI {normalized_mutual_info_score(kinds, KMeans(10, random_state=1).fit_predict(x)):.2f}, by k-means"


print({job.__name__: job for job in (cells, counts, classify, cluster)}[sys.argv[1]]())
