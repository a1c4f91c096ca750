"""Whatever comes in, the outcome is a result or a refusal."""

import gzip
import json
from contextlib import suppress
from urllib.parse import quote

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils.http import urlsafe_base64_encode
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzles.official.files import File, read_puzzles
from puzzles.official.importing import puzzle_files
from puzzles.sheet_links import paste_from, values_of
from solver.engine.errors import InputError
from solver.engine.languages import ENGLISH
from solver.engine.spelling import parse_board
from solver.readers.pastes import read_paste
from solver.readers.wordfiles import read_word_file
from tests.support import BOARD, PAGE, WORDS, draw, game_json, import_puzzle, sketch, zipped

PIECES = [
    *("a", "tia", "hrl", "top", "right", "bottom", "left", "waxed", "dumpling", "Word", "tier"),
    *(
        "tile3",
        "hasa",
        "clue",
        "clue1",
        "easier",
        "next",
        "9f3c.0:",
        "lengths",
        "whole",
        "hardest",
        "today",
        "rare",
        "small",
        "official",
        "1",
        "2.",
        "-1",
        "9" * 30,
        "2025-03-10",
        "é",
        "²",
        "İ",
        "ß",
        "ж",
        "grid",
        "post",
        "most",
        "shortest",
    ),
    *" ,;|:\t\n\r\0#/\"'[]{}%<",
]
texts = st.lists(st.sampled_from(PIECES), max_size=14).map("".join) | st.text(max_size=20)
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | texts | st.just("\ud800"),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(texts, inner, max_size=4),
    max_leaves=8,
)


@st.composite
def damaged(draw, *originals):
    data = bytearray(draw(st.sampled_from(originals)))
    for _ in range(draw(st.integers(0, 3))):
        data[draw(st.integers(0, len(data) - 1))] = draw(st.integers(0, 255))
    return bytes(data[: draw(st.none() | st.integers(0, len(data)))])


word_files = (
    st.lists(texts, max_size=5).map(lambda lines: "\n".join(lines).encode())
    | values.map(lambda value: json.dumps(value).encode())
    | damaged(zipped({"a.txt": b"waxed"}), gzip.compress(b"waxed", mtime=0), "wax".encode("utf-16"))
)
keys = st.sampled_from(["sides", "printDate", "par", "ourSolution", "dictionary"])
puzzle_bytes = (
    st.dictionaries(keys, values, max_size=2).map(lambda changes: game_json(**changes))
    | values.map(lambda value: json.dumps(value).encode())
    | damaged(game_json(), zipped({"a.json": game_json()}))
)


@settings(max_examples=500)
@given(texts)
def test_boards(text):
    assert "<circle" in sketch(text)
    with suppress(InputError):
        board = parse_board(text)
        assert parse_board(str(board)) == board
        assert draw(board).count("<circle") == len("".join(board.sides))


PIECES = ["cat", "Word", "a big dog", "1", "2.", "Unit 3", "(ly)", *'\t\t\n\n,,;|:"/(•é ']


@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_pastes(text):
    with suppress(InputError):
        paste = read_paste(text, ENGLISH)
        assert paste_from(**values_of(paste)).clues == paste.clues


@settings(max_examples=700)
@given(word_files)
def test_word_files_of_any_bytes(data):
    with suppress(InputError):
        words = read_word_file(data).words
        assert all(word.isascii() and word.islower() and len(word) >= 3 for word in words)


SHAPES = [
    "\n".join,
    lambda words: "word,count\r\n" + "".join(f'"{word}",{len(word)}\r\n' for word in words),
    lambda words: json.dumps({"words": words}),
    lambda words: json.dumps([{"word": word} for word in words], indent=2),
    lambda words: f"const WORDS = {words};",
]
PACKINGS = [bytes, gzip.compress, lambda data: zipped({"list.txt": data})]


@given(
    st.lists(st.sampled_from(sorted(WORDS)), min_size=2, unique=True),
    st.sampled_from(SHAPES),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    st.sampled_from(PACKINGS),
)
def test_a_sound_word_file_gives_its_words_however_it_is_saved(words, shape, encoding, pack):
    assert list(read_word_file(pack(shape(words).encode(encoding))).words) == words


@settings(max_examples=300)
@given(puzzle_bytes)
def test_puzzle_files_of_any_bytes(data):
    for _, puzzle in read_puzzles(File("puzzle", lambda: data)):
        if not isinstance(puzzle, InputError):
            assert all(map(puzzle.board.can_play, [*puzzle.dictionary, *puzzle.editor_answer]))


@given(
    st.dictionaries(st.sampled_from(["id", "editor", "expiration", "is_free"]), values),
    st.sampled_from(["%s", "[%s]", "<script>window.gameData = %s</script>"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    st.sampled_from(PACKINGS),
)
def test_a_sound_puzzle_is_read_whatever_else_its_file_has(others, frame, encoding, pack):
    data = pack((frame % game_json(**others).decode()).encode(encoding))
    ((_, puzzle),) = read_puzzles(*puzzle_files([File("puzzle", lambda: data)]))
    assert str(puzzle.board) == BOARD
    assert str(puzzle.day) == "2025-03-10"
    assert len(puzzle.dictionary) == 7


NAMES = """sides list order limit offset played exclude word more safe page show rejected
trust check found part starts ends contains at answers remember confirmed year month
define clues kept solved words difficulty seed play date spoil q kind sort after before hints
username password letters since until total length counted perfect vocabulary count""".split()  # noqa: SIM905
ROUTES = [
    *("/", "/sketch/", "/api/solve", "/archive/", "/archive/download.csv", "/admin/login/"),
    *(
        "/archive/calendar/",
        "/archive/records/",
        "/api/archive",
        "/make/",
        "/api/make",
        "/api/words",
        "/api/puzzle",
        "/api/define",
    ),
    *(PAGE + page for page in ("", "play/", "words/", "reject/", "all/", "all.txt")),
]


@pytest.fixture
def official(words):
    import_puzzle()


@pytest.mark.parametrize("route", ROUTES)
@settings(max_examples=50)
@given(
    parameters=st.dictionaries(st.sampled_from(NAMES), st.sampled_from(PIECES) | texts, max_size=4)
)
def test_routes(client, official, route, parameters):
    fields = {"sides": BOARD} | parameters
    assert client.get(route, fields).status_code < 500
    assert client.post(route, fields, query_params=parameters).status_code < 500


@given(texts, st.lists(st.integers(0, 13) | st.integers(0, 10**25), min_size=2, max_size=3))
def test_paths(client, words, text, numbers):
    assert client.get(f"/puzzles/{quote(text)}/").status_code < 500
    assert client.get(f"/make/{urlsafe_base64_encode(text.encode())}/").status_code < 500
    assert client.get(f"/archive/{'/'.join(map(str, numbers))}/").status_code < 500


@settings(max_examples=40)
@given(word_files, puzzle_bytes, texts)
def test_staffs_pages(admin_client, words, word_file, puzzle_file, text):
    fields = {
        "name": text,
        "file": SimpleUploadedFile("words", word_file),
        "uploads": SimpleUploadedFile("puzzle", puzzle_file),
    }
    for page in ("solver/wordlist/add/", "puzzles/puzzle/add/"):
        assert admin_client.post(f"/admin/{page}", fields).status_code < 500
        for upload in (fields["file"], fields["uploads"]):
            upload.seek(0)
    assert admin_client.get("/admin/solver/ruling/lookup/", {"word": text}).status_code < 500
    for page in ("puzzles/puzzle", "puzzles/report", "solver/ruling", "solver/wordlist"):
        assert admin_client.get(f"/admin/{page}/", {"q": text, "p": text}).status_code < 500
        assert admin_client.get(f"/admin/{page}/{quote(text)}/delete/").status_code < 500
    assert admin_client.get(f"/admin/solver/wordlist/{quote(text)}/download/").status_code < 500
    ruling = {"word": text, "verdict": "rare", "word_list": text}
    assert admin_client.post("/admin/solver/ruling/add/", ruling).status_code < 500
