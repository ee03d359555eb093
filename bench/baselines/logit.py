import numpy as np
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.metrics import roc_auc_score

from .scorers import binned_tables


def stepwise(X, y, min_increase=0.005, max_decrease=0.0025):
    def auc(columns):
        part = X[:, columns]
        return roc_auc_score(y, LogisticRegression(C=1000).fit(part, y).decision_function(part))

    def run():
        chosen, score = [], 0.5
        while True:
            before = list(chosen)
            added = {j: auc([*chosen, j]) for j in range(X.shape[1]) if j not in chosen}
            best = max(added, key=added.get, default=None)
            if best is not None and added[best] - score >= min_increase:
                chosen, score = [*chosen, best], added[best]
            if len(chosen) > 1:
                removed = {j: auc([k for k in chosen if k != j]) for j in chosen}
                best = max(removed, key=removed.get)
                if score - removed[best] <= max_decrease:
                    chosen, score = [k for k in chosen if k != best], removed[best]
            if chosen == before:
                return chosen

    return run


def logistic(X, y):
    return lambda: LogisticRegression().fit(X, y)


def linear(X, y):
    return lambda: LinearRegression().fit(X, y)


def information_value(X, y):
    def value(table):
        smoothed = table[table.sum(1) > 0] + 0.5
        negatives, positives = (smoothed / smoothed.sum(0)).T
        return (positives - negatives) @ np.log(positives / negatives)

    return lambda: [value(table) for table in binned_tables(X, y)]
