"""The same cases as tests/scripts/rules.test.js."""

import json
from pathlib import Path

import pytest

from puzzles.play.taken_hints import checksum
from solver.engine.board import Board, broken_rule, missing_letters
from solver.engine.languages import LANGUAGES

CASES = json.loads((Path(__file__).parents[2] / "rules.json").read_text())


@pytest.mark.parametrize(("board", "before", "word", "fault"), CASES["words"])
def test_a_word_that_breaks_a_rule_is_named_with_the_rule(board, before, word, fault):
    assert broken_rule(Board.from_slug(board), word, before) == fault


@pytest.mark.parametrize(("board", "chain", "sides", "missing"), CASES["chains"])
def test_the_path_of_a_chain_and_the_letters_it_misses(board, chain, sides, missing):
    assert Board.from_slug(board).routes(chain) == sides
    assert missing_letters(Board.from_slug(board), chain) == missing


@pytest.mark.parametrize(("text", "number"), CASES["checksums"])
def test_checksums(text, number):
    assert checksum(text) == number


@pytest.mark.parametrize(("typed", "code", "folded"), CASES["folding"])
def test_what_is_typed_is_folded_as_the_language_says(typed, code, folded):
    assert LANGUAGES[code].fold(typed) == folded
