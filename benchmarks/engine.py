"""The engine behind a baseline's command line, so that both are run and measured alike."""

import json
import sys
import time
from pathlib import Path

from solver.engine.answers import Order, Query
from solver.engine.board import Board
from solver.engine.errors import Budget
from solver.engine.lexicon import Lexicon
from solver.engine.search import solve
from solver.engine.words import Tier


def main(word_file: str, *boards: str) -> None:
    words = Path(word_file).read_text().split()
    started = time.perf_counter()
    lexicon = Lexicon((word, Tier.COMMON) for word in words)
    index_ms = 1000 * (time.perf_counter() - started)
    del words
    for board in boards:
        started = time.perf_counter()
        result = solve(lexicon, Board.from_slug(board), Query(Order.SHORTEST), Budget())
        ms = 1000 * (time.perf_counter() - started)
        found = {"word_count": result.word_count, "total": result.total}
        print(json.dumps({"board": board, **found, "ms": ms, "index_ms": index_ms}))


if __name__ == "__main__":
    main(*sys.argv[1:])
