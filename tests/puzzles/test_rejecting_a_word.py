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


@pytest.mark.parametrize("route", ["refuse/", "hints/"])
def test_each_page_has_one_address(client, route):
    assert client.post(PAGE + route, {"rejected": "waxed"}).status_code == 404


def test_a_double_tap_is_one_report(client):
    for address in ("192.0.2.1", "192.0.2.1", "192.0.2.2"):
        client.post(REJECT, {"rejected": "waxed"}, REMOTE_ADDR=address)
    assert Report.objects.get().count == 2


def test_rejecting_a_hinted_word_spoils_nothing(client):
    response = client.post(f"{REJECT}?hints=count,lengths,first,link,word", {"rejected": "waxed"})
    assert response.url == f"{PAGE}play/?exclude=waxed#hints"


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
