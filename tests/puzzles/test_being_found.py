"""What a visitor from a search sees first, and what search engines are told."""

import re
from urllib.robotparser import RobotFileParser

import pytest

from puzzles.models import Puzzle
from solver.engine.spelling import parse_board
from tests.support import BOARD, PAGE, catch_up, import_bare, import_puzzle, link_to, store_board

pytestmark = pytest.mark.usefixtures("words")


@pytest.fixture(autouse=True)
def on_the_puzzles_day(set_clock):
    set_clock("2025-03-10T12:00Z")


@pytest.mark.parametrize(("query", "is_card_first"), [("", True), ("?sides=tia", False)])
def test_todays_official_puzzle_comes_before_an_empty_form(client, query, is_card_first):
    import_puzzle()
    page = client.get(f"/{query}").text
    assert (page.index('id="today"') < page.index('name="sides"')) == is_card_first


@pytest.mark.parametrize("address", ["/", "/today/"])
@pytest.mark.parametrize("has_daily_board", [True, False])
def test_without_todays_puzzle_there_is_a_form_and_another_board_is_only_to_play(
    client, settings, address, has_daily_board
):
    settings.DAILY_BOARD = has_daily_board
    import_puzzle(printDate="2025-03-08")
    page = client.get(address)
    offer = "a board that we made" if has_daily_board else "puzzle of March 8, 2025"
    assert 'name="sides"' in page.text
    assert re.findall('href="(/puzzles/[^"]*)', page.text) == [link_to(page, offer)]
    assert link_to(page, offer).endswith("/play/")
    assert "March 10" not in page.text


def test_our_board_is_never_called_yesterdays_puzzle(client):
    Puzzle.objects.create(identity="ab-cd", sides="ab-cd", kind="daily", day="2025-03-09")
    import_puzzle()
    assert "Yesterday" not in client.get("/").text


@pytest.mark.parametrize(
    ("kind", "title"),
    [
        ("official", "March 10, 2025"),
        ("daily", "Our board of March 10, 2025"),
        ("entered", "MNA LEU XDW PIG"),
    ],
)
def test_a_dated_puzzle_goes_by_its_date(client, kind, title):
    import_puzzle()
    Puzzle.objects.update(kind=kind)
    for page in ("", "play/", "words/", "all/"):
        assert f">{title}</h1>" in client.get(PAGE + page).text
    assert f">{title}</a>" in client.get("/archive/").text


def test_the_address_to_bookmark_stays_the_same_and_spoils_nothing(client):
    assert "We do not have the game\u2019s puzzle" in client.get("/today/").text
    import_puzzle()
    page = client.get("/today/")
    assert page.status_code == 200
    assert link_to(page, "Answers") == PAGE
    assert not re.search("(?i)waxed|polyline|We do not have", page.text)


def test_typing_today_does_not_pass_our_board_off_as_the_games(client, settings):
    settings.DAILY_BOARD = True
    for _ in ("before it is stored", "after"):
        page = client.post("/", {"sides": "today"})
        assert "We do not have the game\u2019s puzzle for March 10" in page.text
        assert link_to(page, "play our own board").endswith("/play/")
        catch_up()


@pytest.mark.parametrize(
    ("tab", "topic"), [("", "answers"), ("play/", "hints"), ("words/", "words")]
)
def test_a_dated_puzzles_page_has_its_date_one_address_and_no_answer_in_its_head(
    client, tab, topic
):
    import_puzzle()
    head = client.get(f"/puzzles/leu-mna-xdw-pig/{tab}?order=shortest").text.partition("<body")[0]
    assert f"<title>Letter Boxed {topic} for March 10, 2025" in head
    assert f'"description" content="Letter Boxed {topic} for March 10, 2025' in head
    assert f'rel="canonical" href="http://testserver{PAGE}{tab}"' in head
    assert not re.search("(?i)waxed|d[ui]mpling", head)


def test_the_sitemap_has_the_dated_puzzles_that_visitors_may_see(client):
    import_puzzle()
    import_bare("tia-hrl-gec-mwp", "2025-03-11")
    store_board(parse_board("vyq-fig-ote-xlu"))
    assert re.findall("<loc>(.*?)</loc>", client.get("/sitemap.xml").text) == [
        "http://testserver/",
        "http://testserver/today/",
        f"http://testserver/puzzles/{BOARD}/",
    ]


def test_the_sitemap_is_made_once_for_each_change_and_that_counts_against_the_rate(
    client, settings
):
    settings.RATE_LIMIT = 1
    assert [client.get(f"/sitemap.xml?{n}").status_code for n in range(3)] == [200] * 3
    import_puzzle()
    assert client.get("/sitemap.xml").status_code == 429
    assert PAGE in client.get("/sitemap.xml", REMOTE_ADDR="192.0.2.1").text


def test_crawlers_are_kept_out_of_searches_and_led_to_the_sitemap(client):
    response, robots = client.get("/robots.txt"), RobotFileParser()
    robots.parse(response.text.splitlines())
    assert robots.site_maps() == ["http://testserver/sitemap.xml"]
    assert [robots.can_fetch("*", path) for path in (PAGE, "/api/solve")] == [True, False]
    assert "Disallow: /*?" in response.text.splitlines()


def test_every_page_leads_to_the_credit_that_scowls_notice_asks_for(client):
    assert "J Ross Beresford" in client.get(link_to(client.get("/"), "Credits")).text
