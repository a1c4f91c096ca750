"""What the page of answers shows first, what it folds away, and where its links lead."""

import re

import pytest

from tests.support import PAGE, import_puzzle, link_to, make_list, text_of

pytestmark = pytest.mark.usefixtures("words")
MANY = " ".join(["waxed", "unwaxed", *("dumpling" + "ag" * n for n in range(21))])


def orders(page):
    switch = re.search('(?s)aria-label="Order">(.*?)</div>', page.text)[1]
    return re.findall(r">(\w+)</a>", switch)


def test_two_orders_are_offered_and_an_address_may_ask_for_the_third(client):
    assert orders(client.get(PAGE)) == ["Best", "Shortest"]
    page = client.get(PAGE, {"order": "likely"})
    assert (page.context["query"].order, orders(page)[-1]) == ("likely", "Likeliest")


def test_a_word_has_one_of_two_marks_at_most(client):
    assert set(re.findall("<small.*?>(.*?)<", client.get(PAGE).text)) == {"may be rejected"}
    import_puzzle(dictionary=["WAXED", "AWAXED", "DUMPLING"], ourSolution=None)
    page = text_of(client.get(PAGE))
    assert "AWAXED little known DUMPLING" in page
    assert "may be rejected" not in page


def test_the_head_has_one_answer_if_the_others_would_be_the_same(client):
    assert [labels for _, labels in client.get(PAGE).context["shown"].featured] == [["Best answer"]]


@pytest.mark.parametrize(
    ("query", "is_open"),
    [
        *[(query, False) for query in ("", "order=shortest", "list=small", "exclude=wax")],
        *[(query, True) for query in ("more=1", "word=waxed", "word=4", "list=club")],
    ],
)
def test_the_options_are_folded_until_one_is_used(client, query, is_open):
    make_list("club", "waxed dumpling")
    assert ('<details id="options" open>' in client.get(f"{PAGE}?{query}").text) is is_open


@pytest.mark.parametrize(
    ("query", "answer"),
    [
        ("", "WAXED DUMPLING"),
        ("show=dewaxed,dumpling", "DEWAXED DUMPLING"),
        ("word=unwaxed&order=shortest", "UNWAXED DIMPLING"),
    ],
)
def test_the_drawn_answer_is_marked_and_the_question_names_it(client, query, answer):
    page = client.get(f"{PAGE}?{query}")
    (row,) = re.findall('(?s)<li class="drawn.*?letters</span>', page.text)
    assert re.findall(">([A-Z]+)<", row) == answer.split()
    assert re.findall(r"Did the game reject a word of (.*?)\?", page.text) == [answer]


@pytest.mark.parametrize("page", [2, 3])
def test_rejecting_a_word_keeps_the_page_or_goes_to_the_last(client, page):
    make_list("small", MANY)  # 42 answers, of which 21 are left
    address = re.search('action="(.*reject/.*)#left-out"', client.get(PAGE, {"page": page}).text)[1]
    assert client.post(address, {"rejected": "waxed"}).url == f"{PAGE}?exclude=waxed&page=2"


def test_a_list_of_one_word_more_says_where_it_is_cut(client, english):
    def page(number):
        query = {"list": "english", "more": 1, "page": number}
        return text_of(client.get("/puzzles/hnr-pit-goe-sad/", query))

    assert "is cut" not in page(99)
    assert "this list is cut after 2,000 answers" in page(100)


def test_each_letters_count_is_what_its_link_finds(client):
    page = client.get(f"{PAGE}words/", {"ends": "ing", "contains": "mp"})
    assert dict(page.context["first_letters"]) == {"d": 2}
    assert client.get(link_to(page, "<b>D</b>")).context["page"].paginator.count == 2


@pytest.mark.parametrize("name", ["renamed", "official"])
@pytest.mark.parametrize("tab", ["", "play/", "words/"])
def test_a_link_to_a_missing_list_offers_the_board_on_the_default(client, tab, name):
    page = client.get(PAGE + tab, {"list": name, "played": "waxed"})
    assert page.status_code == 400
    assert link_to(page, "on the default list") == f"{PAGE}{tab}?played=waxed"


def test_rejecting_a_word_on_a_missing_list_offers_the_answers(client):
    page = client.post(f"{PAGE}reject/?list=renamed", {"rejected": "waxed"})
    assert client.get(link_to(page, "on the default list")).status_code == 200


def test_the_editors_answer_has_its_marks_in_the_head_too(client):
    import_puzzle(dictionary=["WAXED", "AWAXED", "DUMPLING"], ourSolution=["AWAXED", "DUMPLING"])
    assert "Show its path AWAXED little known DUMPLING" in text_of(client.get(PAGE))
