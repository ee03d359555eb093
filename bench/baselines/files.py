"""Run as `files.py FUNCTION ARGUMENTS`. Each function imports only what it needs, since whole processes are timed."""

import sys


def frame(raw, rows):
    import numpy as np
    import polars as pl

    *X, y = np.fromfile(raw).reshape(-1, int(rows))
    return pl.DataFrame({**{f"x{j}": x for j, x in enumerate(X)}, "y": y.astype(int)}, nan_to_null=True)


def write_csv(raw, path, rows):
    frame(raw, rows).write_csv(path)


def write_short_csv(raw, path, rows):
    frame(raw, rows).write_csv(path, float_precision=5)


def write_parquet(raw, path, rows):
    frame(raw, rows).write_parquet(path, use_pyarrow=True, compression="snappy")


def with_polars(path, target):
    import polars as pl
    from sklearn.feature_selection import f_classif

    table = pl.read_parquet(path) if path.endswith(".parquet") else pl.read_csv(path)
    print(f_classif(table.drop(target).fill_null(0).to_numpy(), table[target].to_numpy()))


def with_pandas(path, target):
    import pandas as pd
    from sklearn.feature_selection import f_classif

    table = pd.read_csv(path)
    print(f_classif(table.drop(columns=target), table[target]))


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
