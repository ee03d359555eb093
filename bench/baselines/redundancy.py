import numpy as np
import pandas as pd
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform
from scipy.stats import spearmanr

from .scorers import gini


def pearson(X, y):
    return lambda: np.corrcoef(X, rowvar=False)


def masked_pearson(X, y):
    def run():
        present = ~np.isnan(X)
        M, Z = present.astype(float), np.where(present, X, 0.0)
        n, s, q = M.T @ M, Z.T @ M, (Z * Z).T @ M
        v = q - s * s / n
        return (Z.T @ Z - s * s.T / n) / np.sqrt(v * v.T)

    return run


def spearman(X, y):
    return (lambda: pd.DataFrame(X).corr("spearman")) if np.isnan(X).any() else lambda: spearmanr(X)


def kendall(X, y):
    frame = pd.DataFrame(X)
    return lambda: frame.corr("kendall")


def any_pearson(X, y):
    return (masked_pearson if np.isnan(X).any() else pearson)(X, y)


def clusters(X, y):
    correlate, rank = any_pearson(X, y), gini(X, y)

    def run():
        tree = linkage(squareform(1 - np.abs(correlate()), checks=False), "average")
        return fcluster(tree, 0.5, "distance"), rank()

    return run


def constant(X, y):
    frame = pd.DataFrame(X)
    return lambda: frame.nunique(dropna=False) == 1


def duplicates(X, y):
    return lambda: len({hash(x.tobytes()) for x in X.T})


def vif(X, y):
    correlate = any_pearson(X, y)

    def run():
        inverse = np.linalg.inv(correlate())
        while inverse.diagonal().max() >= 10:
            j = inverse.diagonal().argmax()
            inverse -= np.outer(inverse[j], inverse[j] / inverse[j, j])

    return run


def association(X, y):
    def run():
        codes = np.minimum(4, np.abs(np.nan_to_num(X[:, ::4])) * 2).astype(np.intp).T.copy()
        numbers = np.delete(X, np.s_[::4], axis=1)
        centred = numbers - numbers.mean(0)
        squares = (centred**2).sum(0)
        results = [np.corrcoef(numbers, rowvar=False)]
        for i, a in enumerate(codes):
            indicators = np.eye(5)[a]
            results.append(((indicators.T @ centred) ** 2 / indicators.sum(0)[:, None]).sum(0) / squares)
            for b in codes[i + 1 :]:
                table = np.bincount(a * 5 + b, minlength=25).reshape(5, 5)
                results.append(np.nansum(table**2 / np.outer(table.sum(1), table.sum(0))) - 1)
        return results

    return run
