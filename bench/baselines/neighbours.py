import numpy as np
from scipy.spatial import cKDTree
from scipy.spatial.distance import cdist, pdist
from scipy.stats import rankdata
from sklearn.feature_selection import f_classif, mutual_info_classif, mutual_info_regression


def filled(X):
    """None of these tools takes gaps."""
    return np.where(np.isnan(X), np.nanmean(X, axis=0), X)


def pairwise_distances(X, y):
    rows = np.ascontiguousarray(filled(X))
    return lambda: pdist(rows, "cityblock")


def sampled_distances(X, y, samples=200, block=20):
    rows = np.ascontiguousarray(filled(X))

    def run():
        for start in range(0, samples, block):
            cdist(rows[start : start + block], rows, "cityblock")

    return run


def foci(X, y):
    """Takes any one of several nearest rows, which is less work than the mean over all of them."""
    X = filled(X)

    def run():
        n, p = X.shape
        Z = (X - X.mean(0)) / X.std(0)
        R = rankdata(y, "max")
        L = rankdata(-y, "max").astype(float)

        def score(columns):
            points = Z[:, columns]
            two = cKDTree(points).query(points, k=2, workers=-1)[1]
            nearest = np.where(two[:, 0] == np.arange(n), two[:, 1], two[:, 0])
            return (n * np.minimum(R, R[nearest]) - L**2).sum() / (L * (n - L)).sum()

        chosen, best = [], 0
        while len(chosen) < p:
            top, column = max((score(chosen + [j]), j) for j in range(p) if j not in chosen)
            if top <= best:
                break
            chosen, best = chosen + [column], top
        return chosen

    return run


def information_with_classes(X, y):
    X = filled(X)
    return lambda: mutual_info_classif(X, y, random_state=0, n_jobs=-1)


def information_with_number(X, y):
    X = filled(X)
    return lambda: mutual_info_regression(X, y, random_state=0, n_jobs=-1)


def mrmr(X, y, count=20):
    """F over the mean absolute correlation, with one matrix-vector product for each step."""
    X = filled(X)

    def run():
        relevance = f_classif(X, y)[0]
        Z = X - X.mean(0)
        Z /= np.linalg.norm(Z, axis=0)
        chosen, total = [int(relevance.argmax())], 0
        while len(chosen) < min(count, X.shape[1]):
            total = total + np.abs(Z[:, chosen[-1]] @ Z)
            score = relevance / np.maximum(total / len(chosen), 0.001)
            score[chosen] = -np.inf
            chosen.append(int(score.argmax()))
        return chosen

    return run
