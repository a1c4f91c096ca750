"""Checks on data that cannot be committed. They run if SAMPLES names a folder that has it."""

import json
import os
import re
from pathlib import Path

import pytest

from puzzles.models import Puzzle
from puzzles.solving.results import solve
from puzzles.solving.sources import Source
from solver.engine.answers import Query
from solver.engine.errors import InputError
from solver.engine.spelling import parse_board
from solver.files.wordfile import read_word_file
from tests.support import api, api_chains, command

SAMPLES = Path(os.environ.get("SAMPLES", ""))
pytestmark = pytest.mark.skipif(not os.environ.get("SAMPLES"), reason="SAMPLES is not set")


def cases(name):
    return [json.loads(line) for line in (SAMPLES / "cases" / name).read_text().splitlines()]


def test_known_answers_on_the_dwyl_list(client, db):
    command("import_words", "dwyl", SAMPLES / "wordlists/dwyl-words.txt", "--keep-capitalised")
    for case in cases("answers.jsonl"):
        reply = api(client, case["board"], order="shortest", limit=3)
        reply["first"] = [answer["words"] for answer in reply["answers"]]
        assert {key: reply[key] for key in case} == case


def test_boards_as_people_type_them():
    for case in cases("boards.jsonl"):
        if "refused" in case:
            with pytest.raises(InputError):
                parse_board(case["typed"])
        else:
            board = parse_board(case["typed"])
            assert board.identity == parse_board(case["same_as"]).identity
            assert bool(board.notes()) == ("notice" in case)


def test_word_files_as_people_save_them():
    for path in (SAMPLES / "cases/wordfiles").iterdir():
        if path.suffix == ".dic":
            with pytest.raises(InputError, match="hunspell"):
                read_word_file(path.read_bytes())
        else:
            words = " ".join(sorted(read_word_file(path.read_bytes()).words))
            assert words == "bump cafe objectify preaching waxed youthful", path


def test_the_game_accepts_the_answers():
    report = command("accuracy", SAMPLES / "puzzles")
    top, top_or_safe, _, taught, _, shortest = map(int, re.findall(r": (\d+)\n", report))
    assert top >= 170
    assert top_or_safe >= 176
    assert taught >= 177
    assert shortest >= 140


def test_every_editors_answer_is_found_once_the_puzzles_are_imported(client, english):
    command("import_puzzles", SAMPLES / "puzzles")
    english.refresh_from_db()
    for puzzle in Puzzle.objects.all():
        query = Query(containing=puzzle.editor_words[0], limit=1000)
        for word_list in (None, english):
            answers = solve(puzzle.board, Source(puzzle, word_list), query).answers
            assert puzzle.editor_words in [answer.words for answer in answers]
    assert "plumb blockchain" in api_chains(client, "cib ank oup lhm", list="english")
    assert "varment" not in " ".join(
        api_chains(client, "vzl pmi ona ert", list="english", limit=1000)
    )
