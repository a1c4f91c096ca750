import pytest

from puzzles.models import Report
from tests.support import PAGE, api_chains, chains, import_puzzle

pytestmark = pytest.mark.usefixtures("words")
REJECT = f"{PAGE}reject/"


def test_a_rejected_word_is_dropped_and_reported_but_changes_no_list(client):
    page = client.post(f"{REJECT}?order=shortest&page=2", {"rejected": "waxed"}, follow=True)
    assert page.redirect_chain == [(f"{PAGE}?order=shortest&exclude=waxed", 302)]
    assert chains(page.context["result"].answers)[0] == "dewaxed dumpling"
    assert [(report.word, report.count) for report in Report.objects.all()] == [("waxed", 1)]
    assert api_chains(client)[0] == "waxed dumpling"


def test_the_address_and_the_field_of_earlier_releases_still_work(client):
    assert client.post(f"{PAGE}refuse/", {"refused": "waxed"}).url == f"{PAGE}?exclude=waxed"
    assert Report.objects.get().word == "waxed"


def test_a_double_tap_is_one_report(client):
    for address in ("192.0.2.1", "192.0.2.1", "192.0.2.2"):
        client.post(REJECT, {"rejected": "waxed"}, REMOTE_ADDR=address)
    assert Report.objects.get().count == 2


def test_rejecting_a_hinted_word_spoils_nothing(client):
    response = client.post(f"{REJECT}?step=5", {"rejected": "waxed"})
    assert response.url == f"{PAGE}hints/?exclude=waxed"


@pytest.mark.parametrize(("word", "query"), [("waxed", ""), ("dumpling", "word=waxed&")])
def test_rejecting_the_word_that_narrows_clears_that_filter(client, word, query):
    response = client.post(f"{REJECT}?word=waxed", {"rejected": word})
    assert response.url == f"{PAGE}?{query}exclude={word}"


@pytest.mark.parametrize(
    ("board", "word"), [(PAGE, "awaxed"), ("/puzzles/tia-hrl-gec-mwp/", "waxed")]
)
def test_a_word_that_could_not_have_been_offered_leaves_no_report(client, board, word):
    assert client.post(f"{board}reject/", {"rejected": word}).status_code == 302
    assert not Report.objects.exists()


def test_a_word_of_the_games_own_dictionary_leaves_no_report(client):
    import_puzzle()
    assert client.post(REJECT, {"rejected": "waxed"}).status_code == 302
    assert not Report.objects.exists()
