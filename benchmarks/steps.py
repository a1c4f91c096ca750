"""Time each step that `docs/search.md` takes from the plain search to the engine."""

import argparse
from functools import partial
from itertools import islice
from pathlib import Path
from statistics import median

from benchmarks.baseline import count_answers, playable_words
from benchmarks.boards import boards_in, random_boards
from benchmarks.timing import seconds_for
from solver.built_in import BUILT_IN_FILE
from solver.engine.answers import Order, Query
from solver.engine.board import Board
from solver.engine.errors import Budget
from solver.engine.lexicon import Lexicon
from solver.engine.search import solve
from solver.engine.words import Tier
from solver.readers.files import read_path
from solver.readers.wordfiles import Options, read_word_file

BOARDS, ROUNDS = 100, 3


def count_chains(playable: list[str], board: Board) -> int:
    """Try every chain of one word, then of two, and so on. The board must have an answer."""
    letters = set(board.letters)
    starting_with = {letter: [w for w in playable if w[0] == letter] for letter in letters}
    chains = playable  # each with its words run together
    while not (total := sum(set(chain) == letters for chain in chains)):
        chains = [chain + word for chain in chains for word in starting_with[chain[-1]]]
    return total


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--words", type=Path, default=BUILT_IN_FILE, help="any word file")
    parser.add_argument("--boards", type=Path, help="a file of boards or a folder of puzzles")
    options = parser.parse_args()
    words = list(read_word_file(read_path(options.words), Options(keep_capitalised=True)).words)
    lexicon = Lexicon((word, Tier.COMMON) for word in words)

    def scan(board: Board) -> list[str]:
        return playable_words(words, list(board.sides))

    steps = {
        "every chain": lambda board: count_chains(scan(board), board),
        "states": lambda board: count_answers(scan(board), list(board.sides))[1],
        "an index": lambda b: count_answers(lexicon.playable_words(b), list(b.sides))[1],
        "the engine": lambda b: solve(lexicon, b, Query(Order.SHORTEST), Budget()).total,
    }
    # To try every chain of three words would take minutes.
    source = boards_in(options.boards) if options.boards else random_boards(1)
    of_two = (b for b in source if solve(lexicon, b, Query(), Budget()).word_count == 2)
    boards = list(islice(of_two, BOARDS))
    if len({tuple(map(step, boards)) for step in steps.values()}) > 1:
        raise SystemExit("The steps disagree on the number of answers.")
    for name, step in steps.items():
        times = [min(seconds_for(partial(step, b)) for _ in range(ROUNDS)) for b in boards]
        print(f"{name:12}{1000 * median(times):10.1f} ms at the median")


if __name__ == "__main__":
    main()
