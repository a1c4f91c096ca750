import gzip

import pytest

from solver.engine.words import Tier
from solver.lexicons import lexicon_of
from solver.models import WordList
from solver.offensive import offensive_words
from solver.wordlists import built_in_words
from tests.support import add_evidence, command, make_list


def test_it_has_three_tiers_and_nothing_offensive():
    words = built_in_words()
    assert [words[word] for word in ("color", "colour", "thalamic")] == [0, 1, 1]
    assert set(words.values()) == set(Tier)
    assert {
        "shit",
        "gipsy",
        "coloreds",
        "coloureds",
        "orientals",
        "fagots",
        "shtupping",
    } <= offensive_words()
    assert {"adios", "aioli", "attache", "assess", "colored", "oriental"} <= words.keys()
    assert not offensive_words() & words.keys()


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
        rows = "".join(f"{word},common,4\n" for word in words)
        data = gzip.compress(f"word,tier,cost\n{rows}".encode(), mtime=0)
        (tmp_path / "words.gz").write_bytes(data)
        monkeypatch.setattr("solver.wordlists.BUILT_IN_FILE", tmp_path / "words.gz")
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
def test_it_is_made_from_scowls_word_files(tmp_path, encoding):
    files = {
        "english-words.35": "bump\nbump's\nox\nshit\ncafé",
        "american-words.55": "color",
        "british-words.10": "colour\nbump",
        "english-words.70": "thalamic",
        "english-words.80": "dewaxed",
        "english-words.95": "adjument",
        "english-upper.10": "paris",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding)
    command("build_english", "--scowl", tmp_path, "--output", tmp_path / "out.gz")
    assert gzip.decompress((tmp_path / "out.gz").read_bytes()).decode().split() == [
        *("word,tier,cost", "bump,common,4", "cafe,common,4", "color,common,6"),
        *("colour,uncommon,7", "dewaxed,rare,12", "thalamic,uncommon,12"),
    ]
