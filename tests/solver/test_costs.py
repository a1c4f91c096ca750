import pytest

from solver.management.commands.build_english import word_cost
from solver.models import Ruling, WordList
from solver.wordlists import copy_list
from tests.support import api, api_chains, command, import_puzzle, make_list

HEADWORDS = ["box", "fly", "bake", "big", "happy", "run", "mas"]


@pytest.mark.parametrize(
    ("word", "level", "extra"),
    [
        *(("bump", level, extra) for level, extra in ((40, 0), (50, 1), (60, 1), (70, 4), (80, 5))),
        *((word, 20, 4) for word in ("boxes", "flies", "bakes", "biggest", "happiest")),
        *((word, 20, 2) for word in ("boxed", "baked", "baking", "running")),
        *((word, 20, 0) for word in ("mass", "series", "bring", "bed")),
        ("boxes", 10, 0),  # commoner than its would-be headword
        ("runs", 70, 8),
    ],
)
def test_a_word_costs_its_letters_and_more_if_it_is_rare_or_inflected(word, level, extra):
    assert word_cost(word, dict.fromkeys(HEADWORDS, 20) | {word: level}) == len(word) + extra


BOARD = "iol-kga-ptn-reb"
WORDS = "parking goblet kelp probating"


def best(client, **parameters):
    return " ".join(api(client, BOARD, **parameters)["familiar"]["words"])


def test_the_built_in_list_leads_with_the_words_that_come_to_mind(client, english):
    assert best(client) == api_chains(client, BOARD, order="familiar")[0] == "parking goblet"
    for order in ("likely", "shortest"):
        assert api_chains(client, BOARD, order=order)[0] == "kelp probating"


def test_another_list_has_costs_only_if_staff_switch_them_on_and_a_copy_keeps_them(client, words):
    assert best(client, list=make_list("plain", WORDS).name) == "kelp probating"
    copy = copy_list(make_list("plain", WORDS, uses_costs=True))
    assert best(client, list="plain") == best(client, list=copy.name) == "parking goblet"


def test_a_list_without_tiers_takes_tiers_and_costs_from_the_built_in_list(client, words, tmp_path):
    (tmp_path / "list").write_text(f"{WORDS} parkingoblet".replace(" ", "\n"))
    command("import_words", "plain", tmp_path / "list")
    assert api(client, BOARD, list="plain")["answers"][0]["tier"] == "rare"
    assert best(client, list="plain", exclude="parkingoblet") == "parking goblet"


def test_a_blank_tier_is_no_tier_and_stays_so_in_a_download(admin_client, words, tmp_path):
    text = "word,tier\nawaxed,common\ndewaxed,\ndumpling,\n"
    (tmp_path / "list").write_text(text)
    command("import_words", "club", tmp_path / "list")
    answers = api(admin_client, list="club")["answers"]
    assert [(a["words"][0], a["tier"]) for a in answers] == [
        ("awaxed", "common"),
        ("dewaxed", "rare"),
    ]
    address = f"/admin/solver/wordlist/{WordList.objects.get(name='club').pk}/download/"
    assert admin_client.get(address).text == text


def test_an_official_dictionary_has_costs(client, words):
    import_puzzle(sides=BOARD, dictionary=WORDS.split(), ourSolution=None)
    assert best(client) == "parking goblet"


def test_a_ruled_word_costs_only_its_letters(client, english):
    for word in ("kelp", "probating"):
        Ruling.objects.create(word=word, verdict="common")
    assert best(client) == "kelp probating"
