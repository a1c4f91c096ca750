"""What the editor's answers have in common, and how often a longer game earns a lesson.

    make bench-coaching ARGS=FOLDER

The folder has official puzzles. Nothing is stored.
"""
# ruff: noqa: E402 (the site's modules need Django set up first)

import os
import sys
from collections import Counter
from functools import partial
from random import Random
from statistics import median

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup()

from puzzles.official.files import OfficialPuzzle, read_puzzles
from puzzles.official.importing import files_at, puzzle_files
from puzzles.play.finishes import review_of
from puzzles.play.game import Chain, Game
from puzzles.play.taken_hints import TakenHints
from puzzles.word_sources import Source
from solver.engine.board import Board, missing_letters
from solver.engine.errors import Budget
from solver.engine.search import solve
from solver.engine.words import Grade
from solver.models import WordList
from solver.wordlists import built_in_lexicon

AWKWARD = "jqxz"
WORDS_THOUGHT_OF = 5  # at each move, of which the player takes the one with most new letters
MOST_WORDS, TRIES = 7, 20


def report_on_the_editor(puzzles: list[OfficialPuzzle]) -> None:
    pairs = [puzzle.editor_answer for puzzle in puzzles if len(puzzle.editor_answer) == 2]
    print(f"{len(pairs)} of {len(puzzles)} of the editor's answers have two words.")
    links = Counter(second[0] for _, second in pairs)
    boards = Counter(letter for pair in pairs for letter in set("".join(pair)))
    shares = sorted(((links[letter] / n, letter) for letter, n in boards.items()), reverse=True)
    print("A letter on the board is the link:", ", ".join(f"{c} {s:.0%}" for s, c in shares))
    longer = [max(pair, key=len) for pair in pairs]
    print(f"The longer word has {median(map(len, longer))} letters at the median.")
    print(f"It has eight letters or more in {sum(len(w) >= 8 for w in longer) / len(pairs):.0%}.")
    print(f"An answer has {median(len(a + b) for a, b in pairs)} letters at the median.")
    for letter in AWKWARD:
        having = [pair for pair in pairs if letter in "".join(pair)]
        opening = sum(first[0] == letter for first, _ in having) / len(having)
        print(
            f"{letter} is the answer's first letter on {opening:.0%} of its {len(having)} boards."
        )


def simulated_game(board: Board, known: list[str], chance: Random) -> Chain | None:
    played: Chain = ()
    while (missing := set(missing_letters(board, played))) and len(played) < MOST_WORDS:
        fitting = [word for word in known if not played or word[0] == played[-1][-1]]
        if not (useful := [word for word in fitting if missing & set(word)]):
            return None
        thought_of = chance.choices(useful, k=WORDS_THOUGHT_OF)
        played += (max(thought_of, key=lambda word: len(missing.intersection(word))),)
    return None if missing else played


def report_on_lessons(puzzles: list[OfficialPuzzle]) -> None:
    lexicon, chance, lessons = built_in_lexicon(), Random(0), Counter[str]()
    source = Source(None, WordList(language_code="en"))
    for board in (puzzle.board for puzzle in puzzles):
        known = [w.text for w in lexicon.words(lexicon.playable(board)) if w.grade is Grade.COMMON]
        games = (simulated_game(board, known, chance) for _ in range(TRIES))
        if played := next(filter(None, games), None):
            search = partial(lambda board, query: solve(lexicon, board, query, Budget()), board)
            if review := review_of(Game(board, source, played, (), TakenHints(), {}, search), ()):
                kinds = {"comes": "a word of an answer", "was close": "a near miss"}
                said = (kind for sign, kind in kinds.items() if sign in review.lessons[0])
                lessons[next(said, "only the better words")] += 1
    for kind, count in lessons.most_common():
        print(f"Of {lessons.total()} longer games, {count / lessons.total():.0%} get {kind}.")


if __name__ == "__main__":
    read = (each for file in puzzle_files(files_at(sys.argv[1])) for _, each in read_puzzles(file))
    official = [each for each in read if isinstance(each, OfficialPuzzle)]
    report_on_the_editor(official)
    report_on_lessons(official)
