"""The module `letterboxed`, held to what the site's API gives."""

import io
import json
from dataclasses import asdict
from itertools import islice

import pytest

import letterboxed
from benchmarks.boards import random_boards
from tests.support import BOARD, command

OPTIONS = [
    {},
    {"order": "Shortest", "limit": 3, "offset": 1},
    {"order": "likely", "limit": 0},
    {"more": True, "limit": 30},
]
ON_ONE_BOARD = [
    {"played": "EXUDING", "exclude": "gawp, gawped"},
    {"word": "W - D(5), D - G(8)", "more": True},
    {"word": "gawp", "more": True},
    {"played": "waxed dumpling"},
]


def assert_agrees_with_the_api(client, sides, options, words=None, **parameters):
    reply = client.get("/api/solve", {"sides": sides, **options, **parameters}).json()
    ours = json.loads(json.dumps(asdict(letterboxed.solve(sides, words=words, **options))))
    assert ours.pop("best") == reply["familiar"]
    assert ours == {key: reply.get(key, "") for key in ours}


def test_it_gives_the_answers_that_a_fresh_site_gives(client, english, settings):
    settings.RATE_LIMIT = 0
    for board in [*map(str, islice(random_boards(3), 12)), "lua sgc yhk zop", "MNÁ/LEU/XDW/PIG"]:
        for options in OPTIONS:
            assert_agrees_with_the_api(client, board, options)
    for options in ON_ONE_BOARD:
        assert_agrees_with_the_api(client, BOARD, options)


def test_the_callers_words_are_ranked_as_an_uploaded_list_is(client, english, tmp_path):
    text = "WAXED\r\nunwaxed\r\ndúmpling\r\ndimpling\r\ndulping\r\ngem\r\nax\r\n\r\n"
    (path := tmp_path / "own.txt").write_text(text, "utf-8")
    command("import_words", "own", str(path), "--keep-capitalised")
    for words in (io.StringIO(text), text):
        assert_agrees_with_the_api(client, BOARD, {}, words, list="own")


@pytest.mark.parametrize(
    "sides",
    [
        ["mn", "ale", "uxd", "wpig"],
        ["m n", "a l e", "u x d", "w p i g"],
        ["M,N", "A,L,E", "U,X,D", "W,P,I,G"],
        [["m", "n"], ["a", "l", "e"], ("u", "x", "d"), iter("wpig")],
    ],
)
def test_each_item_of_a_list_is_one_side_however_its_letters_are_given(sides):
    assert letterboxed.solve(sides, words=["waxed"]).board == "mn-ale-uxd-wpig"


@pytest.mark.parametrize(
    "words",
    [
        "waxed, dumpling",
        "waxed;dumpling",
        ['"waxed",\n', '"dumpling"'],
        ["\ufeffwaxed", "dumpling"],
    ],
)
def test_no_word_is_lost_to_what_stands_around_it(words):
    assert letterboxed.solve(BOARD, words=words).best.words == ("waxed", "dumpling")


@pytest.mark.parametrize(
    ("board", "options", "cause"),
    [
        ("абв где жзи клм", {}, "“А” is not a letter from A to Z"),
        (BOARD, {"order": "longest"}, "Choose from familiar, likely, shortest"),
        (BOARD, {"offset": -1}, "below 0"),
        (BOARD, {"played": ["waxed", "gem"]}, "GEM"),
        (BOARD, {"word": "waxed gem"}, "one word"),
        (BOARD, {"words": []}, "None of them"),
    ],
)
def test_bad_input_is_refused_by_its_cause(board, options, cause):
    with pytest.raises(letterboxed.InputError, match=cause):
        letterboxed.solve(board, **options)
