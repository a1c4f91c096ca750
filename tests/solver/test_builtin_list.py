import gzip

import pytest

from solver.built_in import MODERN_FILE, built_in_words
from solver.engine.words import Grade, Tier, Word
from solver.lexicons import lexicon_of
from solver.management.commands import build_english
from solver.models import WordList
from solver.offensive import offensive_words, words_in
from solver.wordlists import copy_list
from tests.support import add_evidence, command, make_list


def test_it_has_three_tiers_and_nothing_offensive():
    words = built_in_words()
    assert {word.tier for word in words.values()} == set(Tier)
    assert {
        "shit",
        "gipsy",
        "coloreds",
        "coloureds",
        "orientals",
        "fagots",
        "shtupping",
        "fuckwad",
        "chavs",
        "fap",
    } <= offensive_words()
    assert {"adios", "aioli", "attache", "assess", "colored", "oriental"} <= words.keys()
    assert not offensive_words() & words.keys()


def test_it_knows_todays_words_and_no_abbreviation():
    words = built_in_words()
    safe = ("bot", "bio", "bro", "umami", "sudoku", "lightbulb", "lockdown", "sashimi")
    assert {words[text].grade for text in safe} == {Grade.COMMON}
    assert {words[text].familiarity for text in words_in(MODERN_FILE)} == {Tier.COMMON}
    assert words["colour"] == Word("colour", Tier.COMMON, Tier.UNCOMMON)
    assert words.keys().isdisjoint({"blvd", "xviii", "asst", "gmail"})


def test_a_copy_keeps_what_is_known_of_a_word_and_an_uploads_own_tier_outranks_that(english):
    assert lexicon_of(copy_list(english)).word("colour").familiarity is Tier.UNCOMMON
    uploaded = make_list("english", {"colour": Tier.RARE, "flavour": Tier.COMMON})
    assert lexicon_of(uploaded).word("colour") == Word("colour", Tier.RARE, Tier.RARE)
    assert lexicon_of(uploaded).word("flavour").familiarity is Tier.UNCOMMON


def test_the_plural_of_an_offensive_word_is_offensive_too():
    plurals = {word + "s" for word in offensive_words()} & built_in_words().keys()
    assert plurals == {"assess"}


def test_no_evidence_brings_an_offensive_word_back(english):
    add_evidence("ta-ue-ro-di", also="turd")
    english.refresh_from_db()
    assert lexicon_of(english).find("turd") is None
    assert lexicon_of(english).find("tour") is not None


def test_setup_loads_it_once_even_if_staff_delete_it(db):
    assert "english: loaded, " in command("setup", "--no-static")
    assert WordList.objects.default().uses_evidence
    WordList.objects.all().delete()
    assert "loaded before" in command("setup", "--no-static")
    assert not WordList.objects.exists()


def test_it_follows_the_release_until_staff_upload_to_it(english, monkeypatch, tmp_path):
    def release(*words):
        rows = "".join(f"{word},common,common,4\n" for word in words)
        data = gzip.compress(f"word,tier,familiarity,cost\n{rows}".encode(), mtime=0)
        (tmp_path / "words.gz").write_bytes(data)
        monkeypatch.setattr("solver.built_in.BUILT_IN_FILE", tmp_path / "words.gz")
        command("setup", "--no-static")
        return WordList.objects.get()

    assert release("bump", "cafe").size == 2
    assert release("bump", "cafe").revision == release("bump", "cafe").revision
    make_list("english", "gem")
    assert release("bump", "cafe", "palm").size == 1


def test_setup_leaves_a_list_of_the_same_name_alone(db):
    make_list("English", "bump")
    command("setup", "--no-static")
    assert WordList.objects.get().size == 1


def test_setup_reloads_it_on_request_and_keeps_its_switches(db):
    make_list("english", "bump", hides_offensive=False)
    command("setup", "--no-static", "--reload-english")
    assert list(WordList.objects.values_list("size", "hides_offensive")) == [
        (len(built_in_words()), False)
    ]


@pytest.mark.parametrize("encoding", ["latin-1", "utf-8"])
def test_three_lists_vote_on_each_words_tier(tmp_path, monkeypatch, encoding):
    files = {
        "english-words.35": "bump\nbump's\nox\nshit\ncafé",
        "british-words.10": "colour\nbump",
        "english-words.70": "thalamic\nwimple",
        "english-words.80": "dewaxed\nunwaxed\numami",
        "english-words.95": "adjument",
        "english-upper.10": "paris",
        "wordnik": '"bump"\n"colour"\n"thalamic"\n"dewaxed"\n"nump"\n"zex"\n"umami"',
        "cspell": "colour\nunwaxed\nnump\nblvd\nxviii\ngmail\nfuckwad",
        "modern": "# Food\numami\nmatcha matchas",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding)
    monkeypatch.setattr(build_english, "MODERN_FILE", tmp_path / "modern")
    paths = [f"--{name}={tmp_path / name}" for name in ("wordnik", "cspell", "output")]
    command("build_english", "--scowl", tmp_path, *paths)
    assert gzip.decompress((tmp_path / "output").read_bytes()).decode().split() == [
        "word,tier,familiarity,cost",
        "bump,common,common,4",
        "cafe,uncommon,common,4",
        "colour,common,uncommon,7",
        "dewaxed,rare,rare,12",
        "matcha,uncommon,common,7",
        "matchas,uncommon,common,12",
        "nump,uncommon,rare,11",
        "thalamic,uncommon,uncommon,12",
        "umami,common,common,6",
        "unwaxed,uncommon,rare,12",
        "wimple,rare,uncommon,10",
        "zex,rare,rare,10",
    ]
