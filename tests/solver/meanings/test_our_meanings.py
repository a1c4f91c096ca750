"""The site's own meanings."""

import re
from collections import Counter
from random import Random

import pytest

from solver.built_in import MODERN_FILE, built_in_words
from solver.engine.words import Grade
from solver.meanings.clues import MOST_WORDS, clues_for, gives_away
from solver.meanings.definitions import OUR_FOLDER, define, is_sexual
from solver.meanings.wordnet import Part, look_up
from solver.offensive import offensive_words, words_in
from solver.wordlists import everyday_lexicon

LINE = re.compile(rf"([a-z]+) \(({'|'.join(part.label for part in Part)})\): (\S.*\S)")


@pytest.fixture(scope="module")
def entries():
    """Each line as its headword, its part of speech and its text."""
    found = []
    for path in OUR_FOLDER.iterdir():
        notice, *lines = path.read_text("utf-8").splitlines()
        assert notice.startswith("# Model-written")
        assert [line for line in lines if not (line[0] == path.stem and LINE.fullmatch(line))] == []
        found += [LINE.fullmatch(line).groups() for line in lines]
    return found


def repeats(items):
    return [item for item, count in Counter(items).items() if count > 1]


def test_a_headword_has_one_line_for_a_part_of_speech(entries):
    assert repeats((word, part) for word, part, _ in entries) == []


def test_no_two_headwords_share_a_clue(entries):
    assert repeats(text for _, text in {(word, text.lower()) for word, _, text in entries}) == []


def test_each_is_short_and_fit_for_a_classroom(entries):
    def is_unfit(text):
        return is_sexual(text) or not offensive_words().isdisjoint(re.findall("[a-z]+", text))

    assert [text for *_, text in entries if len(text.split()) > MOST_WORDS or is_unfit(text)] == []


def test_none_gives_its_word_away(entries):
    def telling(wordnet):
        forms = {word: {word, *wordnet.irregular_forms([word])} for word, *_ in entries}
        return [(word, text) for word, _, text in entries if gives_away(text, forms[word])]

    assert look_up(telling) == []


def test_no_verbs_to_comes_before_a_past_tense_or_another_form(entries):
    verbs = "\n".join(text for _, part, text in entries if part == "verb")
    after_to = set(re.findall(r"(?m)^to (?:\w+ly )?([a-z]+)", verbs))

    def is_only_a_form(meanings):
        forms = [meaning.form for meaning in meanings if meaning.part is Part.VERB]
        return forms and all(forms)

    assert len(after_to) > 1000
    assert [word for word, meanings in define([*after_to]) if is_only_a_form(meanings)] == []


def test_a_verb_that_is_itself_a_form_has_no_to_and_no_forms():
    assert clues_for(["unfroze"])[0].text == "thawed, or started moving again"
    assert "lemme" not in {meaning.headword for meaning in define(["lemming"])[0].meanings}


def test_nearly_every_familiar_word_that_a_board_allows_has_a_clue_of_ours():
    familiar = (word.text for word in built_in_words().values() if word.grade is Grade.COMMON)
    playable = [text for text in familiar if len({*text}) <= 12 and not re.search(r"(.)\1", text)]
    clues = {word: clues_for([word])[0] for word in Random(1).sample(playable, 3000)}
    lacking = [word for word, clue in clues.items() if not (clue and clue.meaning.is_ours)]
    assert len(lacking) < 30, lacking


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


@pytest.mark.parametrize("word", ["scissors", "pants", "gamer", "lemming", "fleeting", "gifted"])
def test_a_word_that_is_best_known_in_a_sense_of_its_own_is_not_read_as_a_form(word):
    meaning = clues_for([word])[0].meaning
    assert (meaning.headword, meaning.is_ours) == (word, True)


@pytest.mark.parametrize("word", ["tarts", "wells", "firms", "stoles"])
def test_a_word_that_is_best_known_as_a_plural_is_not_read_as_a_verb(word):
    assert clues_for([word])[0].text.endswith("(plural)")


def test_ours_are_given_when_wordnet_cannot_be_read(settings, tmp_path):
    settings.WORDNET = str(tmp_path / "absent")
    assert "bird" in clues_for(["peacocks"])[0].text


def test_the_words_that_the_site_picks_have_a_clue_of_ours():
    everyday = everyday_lexicon()
    sample = map(everyday.text, Random(1).sample(range(len(everyday)), 2000))
    assert [word for word in sample if not clues_for([word])[0].meaning.is_ours] == []
