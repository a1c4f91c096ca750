"""Run the engine beside a baseline, on one list and the same boards."""

import argparse
import json
import os
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks.boards import boards_in, random_boards, rich_boards
from benchmarks.making import report_making
from benchmarks.one_more import report_one_more
from solver.built_in import BUILT_IN_FILE, index_built_in
from solver.engine.errors import InputError
from solver.engine.lexicon import Lexicon
from solver.engine.words import Tier
from solver.readers.files import read_path
from solver.readers.wordfiles import Options, read_word_file

ENGINE = [sys.executable, "-m", "benchmarks.engine"]
MAXRSS_PER_MB = 1 << (20 if sys.platform == "darwin" else 10)


@dataclass(frozen=True)
class Run:
    rows: list[dict[str, Any]]
    peak_mb: float

    def figures(self) -> list[float]:
        times = [row["ms"] for row in self.rows]
        return [median(times), max(times), sum(times), self.peak_mb]


def main() -> None:
    options = _options()
    source = boards_in(options.boards) if options.boards else random_boards(1, options.letters)
    if options.letters:
        source = (board for board in source if len("".join(board.sides)) == options.letters)
    boards = [str(board) for board in islice(source, options.count)]
    with tempfile.NamedTemporaryFile(suffix=".txt") as plain:
        # In another process, since a child's peak memory counts from that of its parent.
        with ProcessPoolExecutor(1) as pool:
            size = pool.submit(write_plain_list, options.words, Path(plain.name)).result()
        if options.min_words:
            rows = _run(ENGINE, plain.name, boards).rows
            boards = [row["board"] for row in rows if (row["word_count"] or 0) >= options.min_words]
        if not boards:
            sys.exit("No board is left to measure.")
        commands = {"engine": ENGINE}
        if options.baseline != "none":
            commands["baseline"] = shlex.split(options.baseline)
        rounds = [
            {name: _run(command, plain.name, boards) for name, command in commands.items()}
            for _ in range(max(1, options.rounds))
        ]
    print(f"{len(boards)} boards, {size:,} words")
    _report({name: _best_of([runs[name] for runs in rounds]) for name in commands})
    lexicons = {"built-in list": index_built_in()}
    if options.words != BUILT_IN_FILE:
        words = read_word_file(read_path(options.words), Options(keep_capitalised=True)).words
        lexicons[options.words.stem] = Lexicon((word, Tier.COMMON) for word in words)
    rich = boards_in(options.rich_boards) if options.rich_boards else islice(rich_boards(1), 20)
    report_one_more(lexicons, list(islice(rich, options.count)), max(1, options.rounds))
    report_making(options.count)


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add(
        "--words",
        type=Path,
        default=BUILT_IN_FILE,
        help="any word file, with its capitalised words",
    )
    add("--boards", type=Path, help="a file of boards or a folder of official puzzles")
    add("--rich-boards", type=Path, help="a file of boards for the answers of one word more")
    add("--count", type=int, default=100, help="how many boards at most")
    add("--rounds", type=int, default=3, help="how often to run each, in turn")
    add("--letters", type=int, help="only boards of this many letters")
    add("--min-words", type=int, help="only boards that need this many words or more")
    add(
        "--baseline",
        default=shlex.join([sys.executable, "-m", "benchmarks.baseline"]),
        help="a command that is given WORDS BOARD... (see benchmarks/baseline.py), or none",
    )
    return parser.parse_args()


def write_plain_list(source: Path, target: Path) -> int:
    words = read_word_file(read_path(source), Options(keep_capitalised=True)).words
    target.write_text("\n".join(words))
    return len(words)


def _run(command: list[str], word_file: str, boards: list[str]) -> Run:
    process = subprocess.Popen([*command, word_file, *boards], stdout=subprocess.PIPE)
    rows = [json.loads(line) for line in process.stdout or ()]
    _, status, usage = os.wait4(process.pid, 0)
    if status or len(rows) != len(boards):
        sys.exit(f"{shlex.join(command)} answered {len(rows)} of {len(boards)} boards.")
    return Run(rows, usage.ru_maxrss / MAXRSS_PER_MB)


def _best_of(runs: list[Run]) -> Run:
    """Keep each board's quickest round, which is the one least disturbed by other programs."""
    by_board = zip(*(run.rows for run in runs), strict=True)
    rows = [min(rounds, key=lambda row: row["ms"]) for rounds in by_board]
    return Run(rows, max(run.peak_mb for run in runs))


def _report(runs: dict[str, Run]) -> None:
    engine = runs["engine"]
    table = {name: run.figures() for name, run in runs.items()}
    if "baseline" in runs:
        table["ratio"] = [b / e for e, b in zip(*table.values(), strict=True)]
    print(" " * 9 + "".join(f"{h:>12}" for h in ("median ms", "worst ms", "total ms", "peak MB")))
    for name, figures in table.items():
        print(f"{name:9}" + "".join(f"{figure:12,.2f}" for figure in figures))
    print(f"The engine indexed the list in {engine.rows[0]['index_ms']:,.0f} ms.")
    for ours, theirs in zip(engine.rows, runs.get("baseline", engine).rows, strict=True):
        if any(theirs.get(key, ours[key]) != ours[key] for key in ("word_count", "total")):
            sys.exit(f"The two disagree: {ours} and {theirs}")


if __name__ == "__main__":
    try:
        main()
    except (InputError, OSError) as error:
        sys.exit(str(error))
