"""The stopwatch that the benchmarks share."""

import time
from collections.abc import Callable


def seconds_for(task: Callable[[], object]) -> float:
    started = time.perf_counter()
    task()
    return time.perf_counter() - started
