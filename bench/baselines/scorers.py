import numpy as np
from scipy.stats import rankdata
from sklearn.feature_selection import f_classif, f_regression, r_regression


def anova(X, y):
    return lambda: f_classif(X, y)


def linear_fit(X, y):
    return lambda: f_regression(X, y)


def correlation(X, y):
    return lambda: r_regression(X, y)


def binned_tables(X, y, bins=10):
    classes = y.astype(np.intp)
    k = classes.max() + 1
    positions = np.ceil(np.arange(bins) * (len(y) - 1) / bins).astype(np.intp)
    for x in X.T:
        level = np.searchsorted(np.sort(x)[positions], x, side="right") - 1
        yield np.bincount(level * k + classes, minlength=bins * k).reshape(bins, k)


def chi2(X, y):
    def statistic(table):
        expected = np.outer(table.sum(1), table.sum(0)) / len(y)
        return np.nansum((table - expected) ** 2 / expected)

    return lambda: [statistic(table) for table in binned_tables(X, y)]


def single_rule(X, y):
    return lambda: [table.max(1).sum() / len(y) for table in binned_tables(X, y)]


def gini(X, y):
    def run():
        positives = y.sum()
        pairs = y @ rankdata(X, axis=0) - positives * (positives + 1) / 2
        return np.abs(2 * pairs / (positives * (len(y) - positives)) - 1)

    return run
