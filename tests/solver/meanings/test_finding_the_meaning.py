"""The real WordNet. Its sentences are not ours to commit, so these tests look for single words."""

from itertools import groupby

import pytest

from solver.meanings.definitions import define


def meanings(word):
    return define([word])[0].meanings


@pytest.mark.parametrize(
    ("word", "headword", "form"),
    [
        ("waxed", "wax", "past tense"),
        ("geese", "goose", "plural"),
        ("dumplings", "dumpling", "plural"),
        ("hoping", "hope", "-ing form"),
        ("hopping", "hop", "-ing form"),
        ("singing", "sing", "-ing form"),
        ("bathed", "bathe", "past tense"),
        ("wines", "wine", "plural"),
        ("stuntmen", "stuntman", "plural"),
        ("swum", "swim", "past tense or participle"),
        ("curliest", "curly", "superlative"),
        ("stirfry", "stir fry", ""),
        ("lookalikes", "look-alike", "plural"),
        *[(word, word, "") for word in ("building", "evening", "cola", "news", "bored")],
    ],
)
def test_a_word_leads_to_its_likeliest_headword(word, headword, form):
    assert meanings(word)[0].headword == headword
    assert meanings(word)[0].form == form


@pytest.mark.parametrize("word", ["offer", "seed", "boss", "therapist", "notable", "corner"])
def test_an_accident_of_spelling_is_no_inflection_or_compound(word):
    assert {meaning.headword for meaning in meanings(word)} == {word}


def test_the_part_of_speech_fits_the_form():
    assert {meaning.part.label for meaning in meanings("bored")} == {"adjective", "verb"}


@pytest.mark.parametrize("word", ["hes", "paris", "seton", "squaw"])
def test_no_meaning_is_better_than_a_wrong_one(word):
    assert not meanings(word)


@pytest.mark.parametrize(
    ("word", "sign"),
    [
        *[("turkey", "republic"), ("china", "nation"), ("phoenix", "genus")],
        *[("spade", "Black"), ("frog", "French"), ("cracker", "White"), ("cow", "woman")],
    ],
)
def test_names_and_offensive_senses_are_left_out(word, sign):
    assert meanings(word)
    assert not any(sign in meaning.text for meaning in meanings(word))


def test_our_meanings_come_first_and_a_words_own_before_those_of_another():
    found = meanings("saw")
    assert [is_ours for is_ours, _ in groupby(meaning.is_ours for meaning in found)] == [
        True,
        False,
    ]
    assert [m.headword for m in found if m.is_ours] == ["saw", "saw", "see"]
