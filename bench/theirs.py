"""Times baselines. Each line of input is a job in JSON, and each line of output its result: see python.mjs."""

import contextlib
import importlib
import json
import os
import signal
import sys
import time
import warnings

import numpy as np

warnings.simplefilter("ignore")


def fastest(call, seconds, limit):
    times = []
    while len(times) < 15 and (sum(times) < seconds or (len(times) < 2 and sum(times) < 4 * seconds)):
        signal.setitimer(signal.ITIMER_REAL, 0 if times else limit)
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    signal.setitimer(signal.ITIMER_REAL, 0)
    return min(times)


def measure(prepare, path, rows, columns, seconds=1, limit=0):
    table = np.fromfile(path).reshape(columns + 1, rows)
    X, y = table[:-1].T, table[-1]
    best = fastest(prepare(X, y), seconds, limit)
    # The baseline gets whichever memory order suits it, unless it is too slow for that to matter.
    if best < 3 * seconds:
        best = min(best, fastest(prepare(np.ascontiguousarray(X), y), seconds, 0))
    return best


for line in sys.stdin:
    job = json.loads(line)
    module, function = job.pop("python").split(".")
    prepare = getattr(importlib.import_module(f"baselines.{module}"), function)
    # A job has a process of its own, since only the end of one stops compiled code at the limit.
    child = os.fork()
    if child == 0:
        os.setpgid(0, 0)
        try:
            result = {"theirs": measure(prepare, **job)}
        except Exception as error:
            result = {"failure": f"the baseline fails: {type(error).__name__} {str(error).splitlines()[0][:60]}"}
        print(json.dumps(result), flush=True)
        os._exit(0)
    status = os.waitstatus_to_exitcode(os.wait()[1])
    # The job's own workers would outlive it.
    with contextlib.suppress(ProcessLookupError):
        os.killpg(child, signal.SIGKILL)
    if status == -signal.SIGALRM:
        print(json.dumps({"theirs": job["limit"], "stopped": True}), flush=True)
    elif status != 0:
        print(json.dumps({"failure": f"the baseline ends with status {status}"}), flush=True)
