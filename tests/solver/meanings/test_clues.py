import random
import re

import pytest

from solver.meanings.clues import clues_for
from solver.meanings.definitions import define
from solver.wordlists import everyday_lexicon
from tests.solver.meanings.made_up import write_wordnet


def texts(answer):
    return [clue and clue.text for clue in clues_for(answer)]


@pytest.fixture
def clue(settings, tmp_path, without_our_meanings):
    def from_synsets(answer, *synsets):
        settings.WORDNET = str(write_wordnet(tmp_path / "wordnet", synsets))
        return texts(answer.split())[0]

    return from_synsets


@pytest.mark.parametrize(
    ("word", "gloss"),
    [
        ("infielder", "one who guards the infield bases"),
        ("goose", "one of a flock of honking geese"),
        ("thalamus", "the thalamic lump of the brain"),
        ("unkind", "cold and short of kindness"),
        ("windsurf", "a sail on a surfboard at sea"),
        ("inquiry", "an enquiry held by a judge"),
        ("hifalutin", "grand or highfalutin in speech"),
        ("earwig", "a long beetle with pincers at the tail and a great taste for dahlias"),
        ("afterglow", "a calm that follows sexual joy"),
    ],
)
def test_wordnets_first_meaning_is_no_clue_if_it_is_telling_long_or_unfit(clue, word, gloss):
    assert clue(word, ("n", word, gloss)) is None


def test_wordnets_first_meaning_is_the_clue_whole_and_no_later_one_stands_in(clue):
    assert clue("bestow", ("v", "bestow confer", "give; hand over")) == "to give; hand over"
    assert clue("rake", ("n", "rake", "a rake"), ("n", "rake", "a comb for leaves")) is None


def test_no_clue_gives_the_answers_other_word_away_in_any_form(clue):
    synsets = ("n", "pond", "still water where geese swim"), ("n", "goose", "a bird")
    assert clue("pond duck", *synsets) == "still water where geese swim"
    assert clue("pond goose", *synsets) is None


@pytest.mark.parametrize("word", ["mated", "luscious", "dishy", "effed", "fannies", "scramming"])
def test_no_clue_is_sexual(word):
    assert not re.search("sex|fuck", texts([word])[0] or "")


def test_a_clue_names_the_form():
    assert [re.search(r"\(([^(]*)\)$", c)[1] for c in texts(["geese", "sparkled"])] == [
        "plural",
        "past tense",
    ]


def test_no_clue_of_many_holds_its_word_its_headword_or_the_other_word():
    chance, everyday = random.Random(1), everyday_lexicon()
    words = [everyday.text(chance.randrange(len(everyday))) for _ in range(1000)]
    clues = 0
    for answer in zip(words[::2], words[1::2], strict=True):
        hidden = {*answer, *(definition.headword for definition in define(answer))}
        for clue in filter(None, texts(answer)):
            clues += 1
            assert hidden.isdisjoint(re.findall("[a-z]+", clue.lower().rsplit(" (", 1)[0])), clue
    assert clues > 990
