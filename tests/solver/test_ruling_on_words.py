import pytest

from solver.lexicons import publish_changes
from solver.models import Ruling
from tests.support import BOARD, add_evidence, api, api_chains, make_list, text_of

RULINGS = "/admin/solver/ruling/"


@pytest.fixture(autouse=True)
def cached_solution(client, words):
    client.post("/", {"sides": BOARD})


def rule(client, word, verdict, word_list=""):
    return client.post(f"{RULINGS}add/", {"word": word, "verdict": verdict, "word_list": word_list})


def test_staff_block_add_and_retier_words(admin_client):
    rule(admin_client, " WAXÉD ", "blocked")
    assert api_chains(admin_client)[0] == "unwaxed dimpling"
    rule(admin_client, "dewaxed", "common")
    assert api_chains(admin_client)[0] == "dewaxed dumpling"
    rule(admin_client, "waxedumpling", "rare")
    assert api(admin_client)["word_count"] == 1


def test_deleting_a_ruling_undoes_it(admin_client):
    rule(admin_client, "waxed", "blocked")
    assert api_chains(admin_client)[0] != "waxed dumpling"
    Ruling.objects.all().delete()
    assert api_chains(admin_client)[0] == "waxed dumpling"


def test_a_ruling_for_one_list_outranks_one_for_all(admin_client, words):
    make_list("other", "waxed dumpling")
    rule(admin_client, "waxed", "common", words.pk)
    rule(admin_client, "waxed", "blocked")
    assert api_chains(admin_client)[0] == "waxed dumpling"
    assert api_chains(admin_client, list="other") == []


def test_moving_a_ruling_frees_the_list_it_left(client, words):
    ruling = Ruling.objects.create(word="waxed", verdict="blocked", word_list=words)
    assert api_chains(client)[0] != "waxed dumpling"
    ruling.word_list = make_list("other", "wax")
    ruling.save()
    assert api_chains(client)[0] == "waxed dumpling"


def test_a_ruling_outranks_evidence(admin_client):
    add_evidence(also="unwaxed", but="dimpling")
    rule(admin_client, "waxed", "blocked")
    rule(admin_client, "unwaxed", "blocked")
    rule(admin_client, "dewaxed", "rare")
    assert api_chains(admin_client, word="dumpling") == ["dewaxed dumpling"]


def test_a_bad_ruling_is_refused(admin_client):
    assert "three letters" in text_of(rule(admin_client, "ox", "rare"))


def test_ruling_on_a_word_that_has_a_ruling_opens_that_ruling(admin_client, words):
    for scope in (None, words):
        ruling = Ruling.objects.create(word="waxed", verdict="blocked", word_list=scope)
        pk = scope.pk if scope else ""
        by_link = admin_client.get(f"{RULINGS}add/", {"word": "waxed", "word_list": pk})
        assert (
            by_link.url
            == rule(admin_client, "Waxed", "rare", pk).url
            == f"{RULINGS}{ruling.pk}/change/"
        )


def test_a_ruling_offers_no_pop_up_for_a_new_list(admin_client):
    assert "_popup" not in admin_client.get(f"{RULINGS}add/").text


@pytest.mark.parametrize(
    ("word", "game", "standing"),
    [
        ("Unwaxed", "Accepted, in 1 official puzzle", "small uncommon common"),
        ("dewaxed", "Rejected", "small rare not offered"),
        ("zebra", "playable in no imported puzzle", "small not in the list not offered"),
    ],
)
def test_looking_a_word_up(admin_client, word, game, standing):
    add_evidence(also="unwaxed")
    page = text_of(admin_client.get(f"{RULINGS}lookup/", {"word": word}))
    assert game in page
    assert standing in page


def test_evidence_that_changes_but_keeps_its_length_reaches_a_list_with_rulings(admin_client):
    rule(admin_client, "gem", "rare")
    evidence = add_evidence(also="unwaxed", but="waxed")
    assert api_chains(admin_client, word="dumpling") == ["unwaxed dumpling"]
    evidence.words = evidence.words.replace("unwaxed", "dewaxed")
    evidence.save()
    publish_changes()
    assert api_chains(admin_client, word="dumpling") == ["dewaxed dumpling"]
