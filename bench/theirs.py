"""Times one baseline: theirs.py FILE.FUNCTION TABLE ROWS COLUMNS. Prints its fastest time in seconds."""

import importlib
import sys
import time
import warnings

import numpy as np

warnings.simplefilter("ignore")
module, function = sys.argv[1].split(".")
table = np.fromfile(sys.argv[2]).reshape(int(sys.argv[4]) + 1, int(sys.argv[3]))
prepare = getattr(importlib.import_module(f"baselines.{module}"), function)
X, y = table[:-1].T, table[-1]


def fastest(call, seconds):
    times = []
    while len(times) < 15 and (sum(times) < seconds or (len(times) < 2 and sum(times) < 4)):
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return min(times)


# The baseline gets whichever memory order suits it, unless it is too slow for that to matter.
best = fastest(prepare(X, y), 1)
if best < 3:
    best = min(best, fastest(prepare(np.ascontiguousarray(X), y), 1))
print(best)
