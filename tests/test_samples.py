"""Checks on data that cannot be committed. They run if SAMPLES names a folder that has it."""

import json
import os
import re
from datetime import date
from pathlib import Path
from statistics import mean

import pytest

from puzzles.making import Recipe, making
from puzzles.models import Puzzle
from puzzles.official.files import File, read_puzzles
from puzzles.solving import Solve
from puzzles.word_sources import Source
from solver.engine.answers import Query
from solver.engine.errors import InputError
from solver.engine.languages import LANGUAGES
from solver.engine.spelling import parse_board
from solver.lexicons import is_whole_dictionary
from solver.meanings.clues import clues_for
from solver.meanings.definitions import define
from solver.readers.pastes import read_paste
from solver.readers.wordfiles import Frequency, Options, UnsureError, read_word_file
from tests.solver.engine import brute_force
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


def test_the_game_accepts_the_best_answers_of_a_list_without_tiers(client, db):
    command("import_words", "dwyl", SAMPLES / "wordlists/dwyl-words.txt")
    accepted = 0
    for path in sorted((SAMPLES / "puzzles").glob("*.json"))[-180:]:
        puzzle = json.loads(path.read_bytes())
        best = api(client, " ".join(puzzle["sides"]))["answers"][0]["words"]
        accepted += {word.upper() for word in best} <= set(puzzle["dictionary"])
    assert accepted >= 164


def test_every_official_dictionary_counts_as_whole():
    for path in (SAMPLES / "puzzles").glob("*.json"):
        puzzle = json.loads(path.read_bytes())
        board = parse_board(" ".join(puzzle["sides"]))
        assert is_whole_dictionary(board, map(str.lower, puzzle["dictionary"])), path


def test_boards_as_people_type_them(client, words):
    for case in cases("boards.jsonl") + cases("boards-2.jsonl"):
        if "refused" in case:
            assert "error" in api(client, case["typed"])
        else:
            board = parse_board(case["typed"])
            assert board.identity == parse_board(case["same_as"]).identity
            assert bool(board.notes()) == ("notice" in case)


def test_reported_boards(english):
    for case in cases("reported/boards.jsonl"):
        reply = json.loads(command("solve", *case["args"], "--json"))
        found = {"same_as": reply["board"], "first": reply["answers"][0]["words"]}
        assert {"args": case["args"], **found}.items() >= case.items()


@pytest.mark.parametrize(
    ("name", "count"),
    {
        "stray-control.txt": 5,
        "definitions-header.txt": 6,
        "definitions-mixed.txt": 7,
        "two-arrays.json": 6,
        "forms-indented.txt": 14,
    }.items(),
)
def test_reported_word_files(name, count):
    words = read_word_file((SAMPLES / "cases/reported" / name).read_bytes()).words
    assert len(words) == count
    assert "youthful" in words


def test_word_files_as_people_save_them():
    for path in (SAMPLES / "cases/wordfiles").iterdir():
        if path.suffix == ".dic":
            with pytest.raises(InputError, match="hunspell"):
                read_word_file(path.read_bytes())
        else:
            words = " ".join(sorted(read_word_file(path.read_bytes()).words))
            assert words == "bump cafe objectify preaching waxed youthful", path


@pytest.mark.parametrize(
    ("name", "count"),
    {
        "rows.txt": 9,
        "tier-typo.csv": 2,
        "commented.json": 2,
        "array.r": 5,
        "module.js": 3,
        "inflections.txt": 13,
        "marks.txt": 6,
        "tagged.txt": 5,
        "excel.csv": 6,
    }.items(),
)
def test_further_word_files(name, count):
    assert len(read_word_file((SAMPLES / "cases/wordfiles-2" / name).read_bytes()).words) == count


def test_files_that_the_last_release_misread(words):
    def read(name, **options):
        return read_word_file((folder / name).read_bytes(), Options(**options)).words

    folder = SAMPLES / "cases/reported-2"
    sizes = {"anki-export.txt": 8, "bold-table.md": 9, "tag-first.csv": 6}
    assert {name: len(read(name)) for name in sizes} == sizes
    german = read("german-articles.txt", language=LANGUAGES["de"])
    assert len(german) == 12
    assert "apfel" in german
    assert {*read("counts-in-source.ts", frequency=Frequency.COUNTS).values()} == {0, 1, 2}
    for name in ("syllables.txt", "translations.csv"):
        with pytest.raises(UnsureError):
            read(name)
    letters = (folder / "sides-as-letters.jsonl").read_bytes()
    (_, refusal), _ = read_puzzles(File("", lambda: letters))
    assert "date, square, solution" in str(refusal)
    files = [(folder / name).read_bytes() for name in ("titled-puzzles.csv", "solution-key.json")]
    for data in [*files, letters.replace(b"square", b"sides")]:
        found = [puzzle.editor_answer[0] for _, puzzle in read_puzzles(File("", data.__bytes__))]
        assert found == ["paperweight", "waxed"]


def test_input_that_data_format_5_misread(words):
    folder = SAMPLES / "cases/reported-3"
    sizes = {"units.json": 6, "pairs.txt": 13}
    assert {n: len(read_word_file((folder / n).read_bytes()).words) for n in sizes} == sizes
    with pytest.raises(UnsureError, match="Line 11"):
        read_word_file((folder / "stray-byte.txt").read_bytes(), Options(LANGUAGES["es"]))
    clues = read_paste((folder / "pasted-cells.txt").read_text(), LANGUAGES["en"]).clues
    assert list(clues) == ["habitat", "magnet", "orbit", "eighty"]
    assert all(clues.values())
    days = read_puzzles(File("", (folder / "days.json").read_bytes))
    assert {puzzle.unread for _, puzzle in days} == {("sol",)}


def test_puzzle_files_as_people_publish_them(words):
    assert "5 imported" in command("import_puzzles", SAMPLES / "cases/puzzlefiles")
    best = dict(Puzzle.objects.values_list("day", "best_answer"))
    assert best[date(2021, 6, 1)] == "plumb blockchain"
    assert best[date(2021, 5, 1)] == "periwinkle eradicate"
    assert date(2021, 3, 4) in best


@pytest.mark.parametrize(
    ("name", "days"),
    {
        "page-control.html": ["2021-05-06"],
        "day-first.json": ["2021-05-06"],
        "sides-by-date.json": ["2021-06-11", "2021-06-10"],
    }.items(),
)
def test_reported_puzzle_files(words, name, days):
    command("import_puzzles", SAMPLES / "cases/reported" / name)
    assert [str(puzzle.day) for puzzle in Puzzle.objects.all()] == days


def test_the_game_accepts_the_answers():
    report = command("accuracy", SAMPLES / "puzzles")
    top, top_or_safe, _, taught, _, shortest = map(int, re.findall(r": (\d+)\n", report))
    assert top >= 170
    assert top_or_safe >= 176
    assert taught >= 177
    assert shortest >= 140
    _, taught, own = (list(map(int, re.findall(r" on (\d+)", line))) for line in tops(report))
    assert taught[0] >= 100, taught
    assert taught[1] <= 20, taught
    assert taught[2] >= 178, taught
    assert own[0] >= 104, own
    assert own[1] <= 20, own
    assert own[2] == 180, own


def tops(report):
    return [line for line in report.splitlines() if "is the editor's" in line]


def test_the_built_in_list_alone_is_accepted_and_seldom_warns():
    report = command("accuracy", SAMPLES / "puzzles", "--last=722")
    figures = map(int, re.findall(r" on (\d+)", tops(report)[0]))
    editors, rare, accepted, marked, has_editors_words = figures
    assert editors >= 498
    assert rare <= 35
    assert accepted >= 712
    assert marked <= 0.07 * 722
    assert has_editors_words >= 708
    assert float(re.search(r"modern and safe: ([\d.]+)", report)[1]) >= 90


def test_every_editors_answer_is_found_once_the_puzzles_are_imported(client, english):
    command("import_puzzles", SAMPLES / "puzzles")
    english.refresh_from_db()
    for puzzle in Puzzle.objects.exclude(evidence=None):
        query = Query(containing=puzzle.editor_words[0], limit=1000)
        for word_list in (None, english):
            answers = Solve(Source(puzzle, word_list), puzzle.board, query).result().answers
            assert puzzle.editor_words in [answer.words for answer in answers]
        made = making(Recipe(puzzle.editor_words, None, seed=1), Source(None, english)).result()
        assert all(brute_force.playable(word, made.board.sides) for word in puzzle.editor_words)
        assert brute_force.is_answer(puzzle.editor_words, made.board.sides)
    assert "plumb blockchain" in api_chains(client, "cib ank oup lhm", list="english")
    assert "varment" not in " ".join(
        api_chains(client, "vzl pmi ona ert", list="english", limit=1000)
    )


def test_most_of_the_editors_words_have_a_meaning_and_a_clue():
    puzzles = [json.loads(path.read_bytes()) for path in (SAMPLES / "puzzles").glob("*.json")]
    answers = [[word.lower() for word in puzzle["ourSolution"]] for puzzle in puzzles]
    assert mean(bool(each.meanings) for answer in answers for each in define(answer)) >= 0.94
    clues = [clue for answer in answers for clue in clues_for(answer)]
    assert mean(map(bool, clues)) >= 0.92
    firsts = (each.meanings[:1] for answer in answers for each in define(answer))
    assert mean(any(meaning.is_ours for meaning in first) for first in firsts) >= 0.9


def test_what_the_fourth_report_pasted_or_uploaded_is_read_right_or_asked_about():
    folder, english = SAMPLES / "cases/reported-4", LANGUAGES["en"]
    for name, sure in {"sheet-headings": 4, "labelled-cards": 0, "bracketed-title": 0}.items():
        paste = read_paste((folder / f"{name}.txt").read_text(), english)
        assert paste.doubt
        assert len(paste.clues) == sure
    assert len(read_paste((folder / "spaced-pairs.txt").read_text(), english).clues) == 8
    for name in ("spaced-pairs.txt", "numbered-run.txt"):
        assert len(read_word_file((folder / name).read_bytes()).words) == 8
