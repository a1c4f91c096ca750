"""What meanings cost, and how many of the editor's words have one."""

import argparse
import json
import os
import re
import tempfile
from functools import partial
from pathlib import Path
from random import Random
from statistics import mean, median

import django

from benchmarks.timing import seconds_for

ANSWERS = 500


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--puzzles", type=Path, help="official puzzles; else everyday words")
    puzzles = parser.parse_args().puzzles
    with tempfile.TemporaryDirectory() as folder:
        os.environ |= {"DATA_DIR": folder, "DJANGO_SETTINGS_MODULE": "config.settings"}
        django.setup()
        _report(_editors_answers(puzzles) if puzzles else _everyday_pairs())


def _report(answers: list[list[str]]) -> None:
    from solver.meanings.clues import clues_for
    from solver.meanings.definitions import define
    from solver.meanings.wordnet import ensure_index

    words, before = [word for answer in answers for word in answer], _resident_megabytes()
    indexing = seconds_for(ensure_index)
    clues = [clue for answer in answers for clue in clues_for(answer)]
    figures = {
        "indexing WordNet, s": indexing,
        "its index, MB": ensure_index().stat().st_size / 1e6,
        "a word's meanings, median ms": 1000
        * median(seconds_for(partial(define, [w])) for w in words),
        "an answer's clues, median ms": 1000
        * median(seconds_for(partial(clues_for, a)) for a in answers),
        "memory added by all that, MB": _resident_megabytes() - before,
        "words with a meaning, %": 100 * mean(bool(each.meanings) for each in define(words)),
        "words with a clue, %": 100 * mean(map(bool, clues)),
        "words with a meaning of ours, %": 100
        * mean(bool(m and m[0].is_ours) for _, m in define(words)),
    }
    print(f"\nMeanings, for {len(words):,} words")
    for label, figure in figures.items():
        print(f"{label:32}{figure:12,.2f}")


def _editors_answers(folder: Path) -> list[list[str]]:
    puzzles = (json.loads(path.read_bytes()) for path in folder.glob("*.json"))
    return [[word.lower() for word in puzzle["ourSolution"]] for puzzle in puzzles]


def _everyday_pairs() -> list[list[str]]:
    from solver.wordlists import everyday_lexicon

    everyday, chance = everyday_lexicon(), Random(1)
    pairs = (chance.sample(range(len(everyday)), 2) for _ in range(ANSWERS))
    return [list(map(everyday.text, pair)) for pair in pairs]


def _resident_megabytes() -> float:
    return int(re.findall(r"VmRSS:\s*(\d+)", Path("/proc/self/status").read_text())[0]) / 1024


if __name__ == "__main__":
    main()
