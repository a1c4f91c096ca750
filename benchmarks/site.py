"""Measure a real server and the commands, beside those of any other checkouts given."""

import argparse
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import islice
from pathlib import Path
from random import Random
from statistics import median
from threading import Event

from benchmarks.boards import boards_in, random_boards
from benchmarks.crowding import crowd_one_worker
from benchmarks.made_up import write_puzzles
from benchmarks.servers import Checkout
from benchmarks.speed import write_plain_list
from benchmarks.timing import seconds_for
from solver.built_in import BUILT_IN_FILE

Figures = Iterator[tuple[str, float]]

IMPORTS = "import numpy, django.db.models, django.core.management"
CLIENTS = 2
PAUSE = ("", 0.0)  # in place of a figure, to give the other checkout its turn
PATIENCE_SECONDS = 30
RULINGS = """
import time
for n, word in enumerate("are ate ear era ion one ore rat sea tin".split()):
    Ruling.objects.create(word=word, verdict="rare" if n % 2 else "blocked")
    time.sleep(0.4)
"""
MAKE_DEFAULT = """
WordList.objects.update(is_default=False)
chosen = WordList.objects.get(name="{}")
chosen.is_default = chosen.uses_evidence = True
chosen.save()
"""
BLOCK = """
Ruling.objects.all().delete()
words = BestWord.objects.filter(puzzle__evidence=None).values_list("word", flat=True)
default = WordList.objects.get(is_default=True)
Ruling.objects.bulk_create(Ruling(word=w, verdict="blocked", word_list=default) for w in set(words))
default.save()  # as earlier releases notice no ruling that is made in bulk
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", type=Path, nargs="*", default=[], help="other checkouts")
    parser.add_argument("--words", type=Path, default=BUILT_IN_FILE, help="the list for `solve`")
    parser.add_argument("--puzzles", type=Path, help="official puzzles; else 722 are made up")
    options = parser.parse_args()
    roots = [Path(__file__).parent.parent, *options.against]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_plain_list(options.words, folder / "words.txt")
        puzzles = options.puzzles or write_puzzles(
            folder / "puzzles", islice(random_boards(2), 722)
        )
        checkouts = [Checkout(root, folder / f"data{n}") for n, root in enumerate(roots)]
        print(" " * 52 + "".join(f"{title:>10}" for title in (root.name[-9:] for root in roots)))
        runs = [_measure(c, folder / "words.txt", puzzles.resolve()) for c in checkouts]
        for row in _in_step(runs):
            if label := row[0][0]:
                print(f"{label:52}" + "".join(f"{n:10,.2f}" for _, n in row), flush=True)


def _in_step(runs: list[Figures]) -> Iterator[list[tuple[str, float]]]:
    """Advance the runs in turn, so that a slow spell falls on all, and none is always first."""
    chance = Random(0)
    while True:
        row = {run: next(run, None) for run in chance.sample(runs, len(runs))}
        if not (figures := [figure for run in runs if (figure := row[run])]):
            return
        yield figures


def _measure(checkout: Checkout, words: Path, puzzles: Path) -> Figures:
    boards = [str(board) for board in islice(boards_in(puzzles), 500)]
    yield from _commands(checkout, words, boards)
    yield from crowd_one_worker(checkout, "large")
    with checkout.serving() as server:
        yield from _under_change(checkout, puzzles)
        yield from _pages(checkout, boards[:230])
        yield "the larger worker's peak memory by now, MB", server.largest_worker_megabytes()
        yield from _catching_up(checkout)


def _commands(checkout: Checkout, words: Path, boards: list[str]) -> Figures:
    checkout.command("import_words", "large", words)
    solve = partial(checkout.command, "solve", "--json", "--list=large")
    tasks = [
        partial(checkout.python, "-c", IMPORTS),
        partial(solve, boards[0]),
        partial(solve, *boards),
    ]
    rounds = []
    for _ in range(15):
        rounds.append([seconds_for(task) for task in tasks])
    imports, one, many = map(min, zip(*rounds, strict=True))
    yield "importing numpy and Django, ms", 1000 * imports
    yield "a cold solve, ms", 1000 * one
    yield "each further board, ms", 1000 * (many - one) / (len(boards) - 1)


def _under_change(checkout: Checkout, puzzles: Path) -> Figures:
    boards = map(str, random_boards(5))
    addresses = iter([f"/api/solve?sides={board}" for board in islice(boards, 50_000)])

    def searches_during(task: Callable[[], object]) -> tuple[float, float]:
        """Return how many searches ran a second, and the seconds that the longest took."""
        done = Event()

        def client() -> list[float]:
            times = []
            while not done.is_set():
                times.append(seconds_for(partial(checkout.get, next(addresses))))
            return times

        with ThreadPoolExecutor(CLIENTS) as pool:
            clients = [pool.submit(client) for _ in range(CLIENTS)]
            try:
                seconds = seconds_for(task)
            finally:
                done.set()
        times = [each for finished in clients for each in finished.result()]
        return len(times) / seconds, max(times)

    rates = []
    for _ in range(9):
        rates.append(searches_during(partial(time.sleep, 2))[0])
        yield PAUSE
    checkout.shell(MAKE_DEFAULT.format("large"))
    checkout.command("refresh")
    busy, longest = searches_during(partial(checkout.command, "import_puzzles", puzzles))
    checkout.command("refresh")
    _, longest_ruling = searches_during(partial(checkout.shell, RULINGS))
    checkout.shell(MAKE_DEFAULT.format("english"))
    checkout.command("refresh")
    yield "fresh searches a second, idle", median(rates)
    yield "fresh searches a second, during the import", busy
    yield "the longest request during the import, ms", 1000 * longest
    yield "the longest during ten rulings, ms", 1000 * longest_ruling


def _pages(checkout: Checkout, boards: list[str]) -> Figures:
    ids = checkout.shell("print(*Puzzle.objects.values_list('pk', flat=True)[:690:3])").split()
    pages = {
        "an archive page": [f"/archive/?after={pk}" for pk in ids],
        "All words": [f"/puzzles/{board}/words/" for board in boards],
        "an answers page": [f"/puzzles/{board}/" for board in boards],
        "a play page": [f"/puzzles/{board}/play/" for board in boards],
    }
    for name, addresses in pages.items():
        rounds: list[list[float]] = [[], [], []]
        for times in rounds:
            for address in addresses:
                times.append(seconds_for(partial(checkout.get, address)))
                yield PAUSE
        yield f"{name}, the first time, ms", 1000 * median(rounds[0])
        yield f"{name}, again, ms", 1000 * min(map(median, rounds[1:]))
        yield f"{name}, KB as sent", len(checkout.get(addresses[0])) / 1000


def _catching_up(checkout: Checkout) -> Figures:
    boards = {board.identity: str(board) for board in islice(random_boards(6), 1000)}
    rows = "(Puzzle(identity=i, sides=s, day='2025-01-01') for i, s in boards.items())"
    checkout.shell(f"boards = {boards}\nPuzzle.objects.bulk_create({rows})")
    checkout.command("refresh")
    before = _best_answers(checkout)
    checkout.shell(BLOCK)  # so that every board's best answer must change
    started = time.perf_counter()
    while before & _best_answers(checkout):
        if time.perf_counter() - started > PATIENCE_SECONDS:
            started = -float("inf")
            break
        time.sleep(0.25)
    yield "until 1,000 entered boards are current, s", time.perf_counter() - started


def _best_answers(checkout: Checkout) -> set[tuple[str, str]]:
    lines = checkout.get("/archive/download.csv?kind=entered", "identity").decode().splitlines()
    return {(cells[1], cells[3]) for line in lines[1:] if (cells := line.split(","))[3]}


if __name__ == "__main__":
    main()
