import html
import re
from urllib.parse import urljoin

import pytest

from tests.support import (
    PAGE,
    chains,
    import_bare,
    import_puzzle,
    link_to,
    text_of,
)

pytestmark = pytest.mark.usefixtures("words")
PLAY = f"{PAGE}play/"


def test_played_words_are_drawn_with_the_letters_still_missing(client):
    page = client.get(PLAY, {"played": "Exuding"})
    assert "with the path of EXUDING" in page.text
    assert "Still missing: A L M P W" in text_of(page)
    assert "gawp" not in page.text.lower()
    answers = client.get(PAGE, {"played": "exuding"}).context["result"].answers
    assert chains(answers) == ["exuding gawp palm", "exuding gawp palming"]


@pytest.mark.parametrize("address", [PAGE, PLAY])
def test_a_word_that_breaks_a_rule_is_named_and_kept(client, address):
    page = client.get(address, {"played": "Wax, Lamp"})
    assert page.status_code == 400
    assert "LAMP breaks a rule" in page.text
    assert 'value="Wax, Lamp"' in page.text


def test_a_word_that_the_list_lacks_is_taken_on_trust(client):
    page = text_of(client.get(PAGE, {"played": "awaxed"}))
    assert "AWAXED is not in our word list, so it is taken on trust" in page
    assert "AWAXED DUMPLING" in page


@pytest.mark.parametrize("address", [PAGE, PLAY])
def test_a_wrong_word_costs_none_of_the_good_ones(client, address):
    assert "with the path of EXUDING" in client.get(address, {"played": "exuding glamp"}).text


def test_the_play_page_asks_before_it_trusts_a_word(client):
    page = client.get(PLAY, {"played": "awaxed dumpling"})
    assert "AWAXED is not in our word list" in page.text
    assert "Solved in" not in page.text
    assert "Solved in" in client.get(link_to(page, "The game took it")).text


@pytest.mark.parametrize("address", [PAGE, PLAY])
def test_a_word_that_the_games_dictionary_lacks_is_rejected(client, address):
    import_puzzle()
    page = text_of(client.get(address, {"played": "waxedumpling", "trust": "waxedumpling"}))
    assert "WAXEDUMPLING is not in the game\u2019s dictionary" in page
    assert not re.search("Solved|game took it", page)


@pytest.mark.parametrize(
    ("played", "verdict"),
    [
        ("waxed dumpling", "2 words, as few as the best. Par is 5 Solved with no hints"),
        ("waxed dumpling", "none has fewer letters. It is the best answer. It is perfect"),
        ("exuding gawp palm", "3 words. Par is 5, and the best is 2 Solved"),
        ("unwaxed dimpling", "15 letters, and it can be done with 13. It is the editor\u2019s own"),
        ("waxedumpling", "1 word. Par is 5, and our best is 2"),
    ],
)
def test_a_finish_is_compared_with_the_best_the_shortest_and_par(client, played, verdict):
    import_puzzle(dictionary=None)
    assert verdict in text_of(client.get(PLAY, {"played": played, "trust": played}))


def test_a_finish_gives_its_notation_and_masks_the_other_answers(client):
    page = client.get(PLAY, {"played": "waxed dumpling"})
    assert "W - D(5), D - G(8)" in page.text
    assert "of 4 two-word answers found" in text_of(page)
    assert "dimpling" not in page.text.lower()


def test_the_play_page_holds_no_word_and_no_link_that_spoils_unasked(client):
    import_puzzle()
    import_bare("tia-hrl-gec-mwp", "2025-03-09")
    page = client.get(PLAY)
    assert 'property="og:title" content="Letter Boxed hints for March 10, 2025"' in page.text
    links = re.findall('<a [^>]*href="([/?][^"]*)"[^>]*>(.*?)</a>', page.text)
    assert len(links) > 10
    for address, text in [(PLAY, ""), *links]:
        if text not in ("Answers", "All words") and not text.startswith("Yes, show"):
            linked = client.get(urljoin(PLAY, html.unescape(address)), follow=True)
            assert "waxed" not in linked.text.lower(), address
    assert link_to(page, "Previous") == "/puzzles/tia-hrl-gec-mwp/play/"


def ask(client, page, *labels):
    for label in labels:
        page = client.get(link_to(page, label))
    return page


def test_play_in_the_menu_leads_to_a_board_whatever_the_site_has(client, set_clock):
    set_clock("2025-03-10T12:00Z")
    assert client.get("/play/").url == "/make/?play=1"
    import_bare("tia-hrl-gec-mwp", "2025-03-09")
    assert client.get("/play/").url == "/puzzles/tia-hrl-gec-mwp/play/"
    import_puzzle()
    assert client.get("/play/").url == PLAY


@pytest.mark.parametrize(
    ("parameters", "cause"),
    [
        ({"word": "Unwaxed"}, "Only answers with UNWAXED"),
        ({"word": "gawp"}, "Try one word more"),
        ({"word": "gawp palm"}, "Enter one word"),
        ({"word": "zebra"}, "Z is not on the board"),
        ({"word": "lamp"}, "A and M come in a row"),
        ({"word": "waxd"}, "X and D come in a row"),
        ({"word": "dumplin"}, "DUMPLIN is not in our word list"),
        ({"word": "waxed", "exclude": "waxed"}, "You have left WAXED out"),
    ],
)
def test_narrowing_to_a_word_names_the_cause_if_there_is_no_answer(client, parameters, cause):
    page = text_of(client.get(PAGE, parameters))
    assert cause in page
    assert ("Try one word more" in page) == (cause == "Try one word more")


@pytest.mark.parametrize(
    ("parameters", "found"),
    [
        ({"starts": "P"}, "palm palming"),
        ({"starts": "du", "ends": "G"}, "dumpling"),
        ({"contains": "x u"}, "exuding unwaxed"),
        ({"ends": "ed", "exclude": "waxed"}, "dewaxed unwaxed"),
    ],
)
def test_playable_words_are_filtered_and_lead_to_their_definitions(client, parameters, found):
    page = client.get(f"{PAGE}words/", parameters)
    assert re.findall(r"define=(\w+)", page.text) == found.split()


def test_playable_words_come_a_page_at_a_time(client, monkeypatch):
    monkeypatch.setattr("puzzles.views.board.WORDS_PER_PAGE", 1)
    page = ask(client, client.get(f"{PAGE}words/", {"starts": "p"}), "Next page")
    assert "P 7 letters palming ← Previous page Page 2 of 2" in text_of(page)
