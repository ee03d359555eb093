from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
from sklearn.tree import DecisionTreeClassifier


def forest_regressor(X, y):
    return lambda: RandomForestRegressor(30, n_jobs=-1, random_state=0).fit(X, y)


def forest_classifier(X, y):
    return lambda: RandomForestClassifier(n_jobs=-1, random_state=0).fit(X, y)


def tree_classifier(X, y):
    return lambda: DecisionTreeClassifier(random_state=0).fit(X, y)
