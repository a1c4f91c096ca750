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
    ("word", "gloss", "expected"),
    [
        ("infielder", "one who guards the infield bases", "one who guards the ___ bases"),
        ("goose", "one of a flock of honking geese", "one of a flock of honking ___"),
        ("thalamus", "the thalamic lump of the brain", "the ___ lump of the brain"),
        ("unkind", "cold and short of kindness", "cold and short of ___"),
        ("windsurf", "a sail on a surfboard at sea", "a sail on a ___ at sea"),
        ("inquiry", "an enquiry held by a judge", "an ___ held by a judge"),
        ("underbody", "the soft underside of a beast", "the soft ___ of a beast"),
        ("hifalutin", "grand or highfalutin in speech", "grand or ___ in speech"),
    ],
)
def test_the_word_and_its_relatives_are_blanked_out(clue, word, gloss, expected):
    rest = ", seen in old tales"
    assert clue(word, ("n", word, gloss + rest)) == expected + rest


@pytest.mark.parametrize(
    ("word", "gloss", "expected"),
    [
        ("screwdriver", "a hand tool for driving screws", None),
        ("earwax", "soft yellow wax found inside an ear", None),
        ("dimple", "a dimple; a small dent in a cheek", "a small dent in a cheek"),
        ("boardwalk", "a walk of boards; usually at the seaside", None),
    ],
)
def test_a_gloss_that_its_blanks_empty_or_a_trailing_remark_is_no_clue(clue, word, gloss, expected):
    assert clue(word, ("n", word, gloss)) == expected


def test_the_answers_other_word_is_blanked_out_in_any_form(clue):
    synsets = ("n", "pond", "still water where geese swim"), ("n", "goose", "a bird")
    assert clue("pond goose", *synsets) == "still water where ___ swim"


def test_another_sense_stands_in_for_one_that_says_nothing(clue):
    assert clue("rake", ("n", "rake", "a rake"), ("n", "rake", "a comb for leaves")) == (
        "a comb for leaves"
    )


@pytest.mark.parametrize(
    "gloss",
    [
        "in a glad manner",
        "(copula, goes before a noun)",
        "used of hair",
        "after hours of sexual joy",
    ],
)
def test_no_clue_is_better_than_a_bad_one(clue, gloss):
    assert clue("gladly", ("r", "gladly", gloss), ("a", "glad", "pleased with life")) is None


@pytest.mark.parametrize(
    ("word", "sign"),
    {
        "crabs": "pincers",
        "liaison": "groups",
        "screw": "fastener",
        "ads": "promotion",
        "exes": "formerly",
        "sultry": "heat",
        "was": "exist",
        "question": "ask",
        "chips": "fragment",
    }.items(),
)
def test_an_innocent_word_gets_its_usual_meaning(word, sign):
    assert sign in texts([word])[0]


@pytest.mark.parametrize("word", ["mated", "luscious", "dishy", "effed", "fannies", "scramming"])
def test_no_clue_is_sexual_or_has_an_obscene_synonym(word):
    assert not re.search("sex|fuck", texts([word])[0] or "")


def test_a_terse_meaning_gets_synonyms_that_do_not_leak(clue):
    assert clue("bestow", ("v", "bestow stow confer", "give")) == "to give; much like “confer”"


def test_a_long_meaning_is_cut_between_phrases(clue):
    start = "a long beetle with pincers at the tail and a taste for dahlias"
    gloss = f"{start} (or so gardeners say) which {'hides and ' * 9}waits"
    assert clue("earwig", ("n", "earwig", gloss)) == f"{start}…"


def test_a_clue_names_the_form():
    assert [re.search(r"\(([^(]*)\)$", c)[1] for c in texts(["geese", "sparkled"])] == [
        "plural",
        "past tense",
    ]


@pytest.mark.usefixtures("without_our_meanings")
def test_wordnets_links_find_relatives_that_spelling_hides():
    (clue,) = texts(["solving"])
    assert "solution" in define(["solving"])[0].meanings[0].text
    assert "solution" not in clue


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
