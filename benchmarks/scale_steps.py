"""The steps of `benchmarks.scale`. One that returns no figures is timed as a whole."""

import io
import random
import time
from datetime import timedelta
from itertools import islice
from statistics import median

from django.conf import settings
from django.core.management import call_command
from django.test import Client

from benchmarks.boards import random_boards
from benchmarks.made_up import LAST_DAY, write_puzzles
from puzzles.models import Puzzle
from solver.built_in import built_in_words
from solver.models import Ruling

WORDS, OFFICIAL, ENTERED = 400_000, 1_000, 10_000
WORD_FILE = settings.DATA_DIR / "words.txt"
PUZZLE_FOLDER = settings.DATA_DIR / "puzzles"


def prepare(size: int) -> dict[str, float]:
    _command("setup")
    chance, english = random.Random(1), built_in_words()
    real = list(english)
    words = set(real)
    while len(words) < WORDS * size:
        words.add(chance.choice(real)[:5] + chance.choice(real)[-4:])
    WORD_FILE.write_text("\n".join(sorted(words)))

    distinct = {board.identity: board for board in islice(random_boards(2), 2 * ENTERED * size)}
    boards = iter(distinct.values())
    write_puzzles(PUZZLE_FOLDER, islice(boards, OFFICIAL * size))
    Puzzle.objects.bulk_create(
        Puzzle(identity=board.identity, sides=str(board), day=LAST_DAY - timedelta(age // 30))
        for age, board in enumerate(islice(boards, ENTERED * size))
    )
    return {}


def import_words(size: int) -> None:
    _command("import_words", "large", str(WORD_FILE))


def import_puzzles(size: int) -> None:
    _command("import_puzzles", str(PUZZLE_FOLDER))


def refresh(size: int) -> None:
    _command("refresh")


def ruling(size: int) -> None:
    Ruling.objects.create(
        word=Puzzle.objects.exclude(word_count=0)[0].best_words[0], verdict="blocked"
    )
    _command("refresh")


def browse(size: int) -> dict[str, float]:
    settings.RATE_LIMIT = 0
    deep = Puzzle.objects.all()[Puzzle.objects.count() - 100]
    boards = [str(board) for board in islice(random_boards(3), 21)]
    pages = {
        "archive, first page": ["/archive/"],
        "archive, a page near the end": [f"/archive/?after={deep.pk}"],
        "archive, hardest official": ["/archive/?sort=hardest&kind=official"],
        "archive, oldest entered": ["/archive/?sort=oldest&kind=entered"],
        "archive, search for a word": [f"/archive/?q={deep.best_answer.split()[0]}"],
        "archive, search for a date": ["/archive/?q=2025-12-01"],
        "archive, most answers": ["/archive/?sort=most"],
        "archive, shortest official": ["/archive/?sort=shortest&kind=official"],
        "archive, search for a side": [f"/archive/?q={deep.board.sides[0]}"],
        "archive, filters that many match": ["/archive/?letters=k&words=2&since=1990-01-01"],
        "archive, filters that none match": ["/archive/?letters=qxzj&words=1"],
        "archive, through the API": [f"/api/archive?after={deep.pk - 200}"],
        "records": ["/archive/records/"],
        "hints, the grid": [f"{deep.play_url}?hints=grid"],
        "calendar": ["/archive/2025/12/"],
        "home": ["/"],
        "fresh solve, built-in list": [f"/api/solve?sides={board}" for board in boards],
        "fresh solve, large list": [f"/api/solve?sides={board}&list=large" for board in boards],
    }
    return {f"{name}, ms": _median_ms(addresses) for name, addresses in pages.items()}


def _median_ms(addresses: list[str]) -> float:
    client, times = Client(SERVER_NAME="localhost"), []
    for address in islice(addresses * 21, 21):
        started = time.perf_counter()
        if (status := client.get(address).status_code) != 200:
            raise RuntimeError(f"{address} gave {status}")
        times.append(1000 * (time.perf_counter() - started))
    return median(times)


def _command(*arguments: str) -> None:
    call_command(*arguments, verbosity=0, stdout=io.StringIO())
