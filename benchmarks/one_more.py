"""How long a page of answers of one word more takes, on boards that have very many."""

from collections.abc import Mapping, Sequence
from functools import partial
from random import Random
from statistics import median

from benchmarks.timing import seconds_for
from solver.engine.answers import PAGE_SIZE, Order, Query
from solver.engine.board import Board
from solver.engine.errors import Budget
from solver.engine.lexicon import Lexicon
from solver.engine.search import solve

LAST_PAGE = 99 * PAGE_SIZE


def report_one_more(lexicons: Mapping[str, Lexicon], boards: Sequence[Board], rounds: int) -> None:
    print(f"\nOne word more, on {len(boards)} boards and in every order")
    print(" " * 32 + "".join(f"{title:>12}" for title in ("median ms", "worst ms")))
    for name, lexicon in lexicons.items():
        times: dict[str, list[float]] = {"page 1": [], "with a word": [], "page 100": []}
        for board in boards:
            word = Random(str(board)).choice(lexicon.playable_words(board) or [""])
            for order in Order:
                queries = (
                    Query(order, one_more=True),
                    Query(order, one_more=True, containing=word),
                    Query(order, one_more=True, offset=LAST_PAGE),
                )
                for each, query in zip(times.values(), queries, strict=True):
                    search = partial(solve, lexicon, board, query)
                    each.append(min(seconds_for(partial(search, Budget())) for _ in range(rounds)))
        for kind, each in times.items():
            print(f"{f'{name}, {kind}':32}{1000 * median(each):12,.1f}{1000 * max(each):12,.1f}")
