import numpy as np
from scipy.stats import binom
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
from sklearn.feature_selection import RFECV
from sklearn.tree import DecisionTreeClassifier


def forest_regressor(X, y):
    return lambda: RandomForestRegressor(30, n_jobs=-1, random_state=0).fit(X, y)


def forest_classifier(X, y):
    return lambda: RandomForestClassifier(n_jobs=-1, random_state=0).fit(X, y)


def tree_classifier(X, y):
    return lambda: DecisionTreeClassifier(random_state=0).fit(X, y)


def elimination(X, y):
    forest = RandomForestClassifier(random_state=0, n_jobs=-1)
    return lambda: RFECV(forest, step=0.1, cv=3, n_jobs=-1).fit(X, y)


def boruta(X, y, rounds=20, alpha=0.01):
    def run():
        random = np.random.default_rng(0)
        hits, status = np.zeros((2, X.shape[1]), int)
        level = alpha / X.shape[1]
        for played in range(1, rounds + 1):
            players = np.flatnonzero(status >= 0)
            shadows = random.permuted(X[:, np.resize(players, max(5, len(players)))], axis=0)
            forest = RandomForestClassifier(200, min_samples_leaf=5, n_jobs=-1, random_state=played)
            importances = forest.fit(np.hstack([X[:, players], shadows]), y).feature_importances_
            hits[players] += importances[: len(players)] > importances[len(players) :].max()
            status[(status == 0) & (binom.sf(hits - 1, played, 0.5) < level)] = 1
            status[(status == 0) & (binom.cdf(hits, played, 0.5) < level)] = -1
            if status.all():
                break
        return status

    return run
