"""The site's own file of meanings."""

from random import Random

import pytest

from solver.meanings.clues import BLANK, clues_for, has_a_good_clue
from solver.meanings.definitions import OUR_FILES, define, our_meanings
from solver.offensive import words_in
from solver.wordlists import MODERN_FILE, everyday_lexicon


def test_every_line_is_read_and_none_comes_twice():
    text = "".join(path.read_text("utf-8") for path in OUR_FILES)
    lines = [line for line in text.splitlines() if not line.startswith("#")]
    assert len(our_meanings()) == len(lines) > 3000


def test_each_is_a_dozen_words_at_most():
    assert [each.gloss for each in our_meanings().values() if len(each.gloss.split()) > 12] == []


def test_each_headword_has_one_as_its_clue_with_nothing_to_blank_out():
    clues = {word: clues_for([word])[0] for word, _ in our_meanings()}
    assert [w for w, c in clues.items() if not c or not c.meaning.is_ours or BLANK in c.text] == []


def test_every_word_of_today_has_a_meaning():
    assert [word for word, meanings in define([*words_in(MODERN_FILE)]) if not meanings] == []


@pytest.mark.parametrize(
    ("word", "sign"),
    {
        "screwdriver": "tool",
        "peacock": "bird",
        "doughnuts": "(plural)",
        "chum": "friend",
        "undertow": "current",
        "straight": "bend",
        "boardwalk": "wooden",
    }.items(),
)
def test_ours_outranks_wordnets_and_serves_the_words_forms(word, sign):
    (clue,) = clues_for([word])
    assert clue.meaning.is_ours
    assert sign in clue.text
    assert define([word])[0].meanings[0] == clue.meaning


def test_ours_are_given_when_wordnet_cannot_be_read(settings, tmp_path):
    settings.WORDNET = str(tmp_path / "absent")
    assert "bird" in clues_for(["peacocks"])[0].text


def test_the_words_that_the_site_picks_have_a_good_clue():
    everyday = everyday_lexicon()
    sample = map(everyday.text, Random(1).sample(range(len(everyday)), 2000))
    assert [word for word in sample if not has_a_good_clue(word)] == []
