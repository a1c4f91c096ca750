"""How long a board takes to make on the built-in list."""

import time
from functools import partial
from random import Random
from statistics import median

from benchmarks.timing import seconds_for
from solver.built_in import index_built_in, index_everyday
from solver.engine.errors import Budget
from solver.engine.making import Difficulty, Maker, Pool


def report_making(count: int) -> None:
    pool = Pool(index_built_in(), index_everyday())
    print(f"\nMaking {count} boards of each kind")
    print(" " * 22 + "".join(f"{title:>12}" for title in ("median ms", "worst ms")))
    for difficulty in Difficulty:
        times: dict[str, list[float]] = {"from nothing": [], "from words": []}
        for seed in range(count):
            maker, started = Maker(pool, Random(seed), Budget()), time.perf_counter()
            maker.from_nothing(difficulty)
            times["from nothing"].append(1000 * (time.perf_counter() - started))
            # Words of their own, which may not allow that difficulty.
            words = maker.from_nothing(Difficulty.MEDIUM).words
            times["from words"].append(
                1000 * seconds_for(partial(maker.from_words, words, difficulty))
            )
        for way, each in times.items():
            figures = (median(each), max(each))
            print(
                f"{f'{difficulty}, {way}':22}" + "".join(f"{figure:12,.1f}" for figure in figures)
            )
