import json
import re
from urllib.parse import quote, unquote

import pytest

from puzzles.models import Puzzle, Report
from solver.lexicons import lexicon_of
from solver.wordlists import make_default
from tests.support import (
    PAGE,
    api,
    api_chains,
    catch_up,
    command,
    link_to,
    make_list,
    text_of,
    tiles,
)

SPANISH = "/puzzles/sñ-uo-e/"


@pytest.fixture(autouse=True)
def lists(words):
    return {
        "es": make_list("es", "sueño seso uso", "es"),
        "de": make_list("de", "süße essen", "de"),
        "ru": make_list("ru", "мир река елка", "ru"),
        "el": make_list("el", "λογοσ", "el"),
        "pl": make_list("pl", "żółw", "pl"),
    }


@pytest.mark.parametrize(
    ("sides", "name", "answer"),
    [
        ("sñ-uo-e", "es", "sueño"),
        ("SN\u0303 ÚÓ É", "es", "sueño"),
        ("Sẞ ÜE", "de", "süße"),
        ("МРК ИЁА", "ru", "мир река"),
        ("ΛΓΣ Ό", "el", "λογοσ"),
        ("ŻŁ ÓW", "pl", "żółw"),
    ],
)
def test_a_board_is_folded_as_its_list_is_and_solved(client, sides, name, answer):
    assert api_chains(client, sides, list=name) == [answer]
    assert json.loads(command("solve", sides, "--list", name, "--json"))["total"] == 1
    page = client.get(f"/puzzles/{quote(sides)}/", {"list": name}, follow=True)
    assert f'lang="{name}">{answer.split()[0].replace("ß", "ẞ").upper()}<' in page.text
    assert f"https://{name}.wiktionary.org/" in page.text
    assert not any(text in page.text for text in ("WordNet", "estimate", "two-word answer"))


def test_a_letter_of_its_own_is_not_its_base(client):
    assert api(client, "sn-uo-e", list="es")["word_count"] is None


def test_typed_words_are_folded_too(client):
    assert api_chains(client, played="WÁXED", exclude="dimplíng") == ["waxed dumpling"]
    assert api_chains(client, "sñ-uo-e", list="es", word="SUE\u0301N\u0303O") == ["sueño"]
    assert api(client, played="мир")["error"] == "played: “М” is not a letter from A to Z."
    assert "lacks É" in api(client, "APD RCE LMU BOÉ")["error"]
    assert api(client, "mná-leu-xdw-pig")["board"] == "mna-leu-xdw-pig"


def test_letters_that_the_list_lacks_are_named_with_links_to_lists_that_have_them(client):
    for page in (client.get(SPANISH), client.post("/", {"sides": "sñ uo e"})):
        assert page.status_code == 400
        assert "“small” lacks Ñ" in page.text
        assert f'href="{SPANISH}?list=es"' in unquote(page.text)
    error = api(client, "мр-и")["error"]
    assert "lacks И, М and Р" in error
    assert error.endswith("are: ru.")


def test_the_form_offers_the_lists_only_if_they_are_in_several_languages(client, lists):
    assert "es (Spanish)" in client.get("/").text
    for word_list in lists.values():
        word_list.delete()
    make_list("club", "wax")
    assert "<select" not in client.get("/").text


def test_a_boards_pages_offer_only_lists_that_suit_it(client):
    assert client.get(PAGE).context["list_names"] == ["small", "de", "es", "pl"]
    assert client.get(SPANISH, {"list": "es"}).context["list_names"] == ["es"]


def test_a_puzzle_keeps_its_language_when_the_default_list_changes(client, lists):
    asked = {"sides": "мрк иеа", "list": "ru", "hints": 1}
    assert (
        unquote(client.post("/", asked).url)
        == "/puzzles/мрк-иеа/play/?list=ru&played=&hints=next#hints"
    )
    assert not Puzzle.objects.exists()
    client.post("/", {"sides": "mna leu xdw pig"})
    make_default(lists["ru"])
    client.post("/", {"sides": "мрк иеа"})
    catch_up()
    assert list(Puzzle.objects.values_list("best_answer", flat=True)) == [
        "мир река",
        "waxed dumpling",
    ]
    assert re.search(r'lang="ru">\s*МИР РЕКА', client.get("/archive/", {"q": "ИЁА МРК"}).text)
    assert api(client)["list"] == "small"
    assert re.search(r'lang="en">\s*WAXED', client.get("/archive/").text)
    make_default(make_list("club", "dewaxed dumpling"))
    lists["ru"].delete()
    catch_up()
    assert list(Puzzle.objects.values_list("best_answer", flat=True)) == [
        "мир река",
        "dewaxed dumpling",
    ]
    assert "behind" not in client.get("/archive/").text


def test_the_list_chosen_in_the_form_outranks_an_entered_boards_language(client, lists):
    client.post("/", {"sides": "mna leu xdw pig"})
    make_default(lists["es"])
    assert client.post("/", {"sides": "mna leu xdw pig", "list": ""}).url == f"{PAGE}?list=es"


def test_hints_take_any_letter_and_offer_no_clue(client):
    page = client.get(f"{SPANISH}play/", {"list": "es", "check": "SUEÑO"})
    page = client.get(link_to(client.get(link_to(page, "Give me a hint")), "letter 4 of word 1"))
    assert tiles(page).startswith("___Ñ")
    assert page.context["taken"].count() == 3
    assert "clue" not in page.text
    words = client.get(f"{SPANISH}words/", {"list": "es", "starts": "S", "contains": "Ñ"})
    assert "1 of 3 playable words" in text_of(words)


def test_a_word_is_reported_and_blocked_in_its_own_language_alone(admin_client):
    for name in ("en", "es"):
        make_list(name, "pie", name)
        admin_client.post(f"/puzzles/p-i-e/reject/?list={name}", {"rejected": "pie"})
    assert set(Report.objects.values_list("language_code", "count")) == {("en", 1), ("es", 1)}
    assert "it is Spanish" in admin_client.get("/admin/puzzles/report/").text
    fields = {"action": "block", "_selected_action": Report.objects.get(language_code="en").pk}
    admin_client.post("/admin/puzzles/report/", fields)
    assert [api_chains(admin_client, "p-i-e", list=name) for name in ("en", "es")] == [[], ["pie"]]
    assert Report.objects.get().language_code == "es"


@pytest.mark.parametrize(
    ("code", "word"),
    {
        "es": "puta",
        "de": "scheiße",
        "fr": "merde",
        "it": "cazzo",
        "pt": "merda",
        "nl": "klootzak",
        "sv": "fitta",
        "pl": "kurwa",
        "ru": "пизда",
        "el": "μαλακασ",
    }.items(),
)
def test_every_language_flags_its_obscenities(code, word):
    assert lexicon_of(make_list("new", word, code)).word(word).flagged


def test_an_obscene_word_is_neither_the_best_answer_nor_hidden_in_a_made_board(client):
    make_list("fr", "merde", "fr")
    assert api_chains(client, "m-e-r-d", list="fr") == ["merde"]
    assert not client.get("/puzzles/m-e-r-d/", {"list": "fr"}).context["shown"].featured
    for partner, status in (("patin", 200), ("putain", 400)):
        make_list("fr", f"{partner} nombreux", "fr")
        assert client.get("/api/make", {"list": "fr", "seed": 1}).status_code == status


def test_a_board_from_nothing_hides_words_of_its_own_list(client):
    make_list("fr", "waxed dumpling brique eclaton", "fr")
    made = {
        tuple(client.get("/api/make", {"list": "fr", "seed": n}).json()["words"]) for n in range(9)
    }
    assert ("brique", "eclaton") in made
