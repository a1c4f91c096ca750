"""What the page of answers shows first, what it folds away, and where its links lead."""

import re

import pytest

from puzzles.models import Puzzle
from solver.engine.board import Board
from tests.support import (
    BOARD,
    PAGE,
    api,
    chains,
    import_bare,
    import_puzzle,
    link_to,
    make_list,
    text_of,
)

pytestmark = pytest.mark.usefixtures("words")
MANY = " ".join(["waxed", "unwaxed", *("dumpling" + "ag" * n for n in range(21))])


def orders(page):
    switch = re.search('(?s)aria-label="Order">(.*?)</div>', page.text)[1]
    return re.findall(r">(\w+)</a>", switch)


def test_two_orders_are_offered_and_an_address_may_ask_for_the_third(client):
    make_list("small", MANY)
    assert orders(client.get(PAGE)) == ["Best", "Shortest"]
    page = client.get(PAGE, {"order": "likely"})
    assert page.context["query"].order == "likely"
    assert orders(page)[-1] == "Likeliest"


def test_a_word_has_one_of_two_marks_at_most(client):
    marks = re.findall("<small.*?>(.*?)<", client.get(PAGE).text)
    assert set(marks) == {"may be rejected"}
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
    (row,) = re.findall('(?s)class="(?:best )?drawn.*?class="meanings', page.text)
    assert re.findall(">([A-Z]{3,})<", row) == answer.split()
    assert re.findall(r"The game rejected (\w+)", page.text) == answer.split()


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
    assert client.get(link_to(page, "D <small>")).context["page"].paginator.count == 2


@pytest.mark.parametrize("name", ["renamed", "official"])
@pytest.mark.parametrize("tab", ["", "play/", "words/"])
def test_a_link_to_a_missing_list_offers_the_board_on_the_default(client, tab, name):
    page = client.get(PAGE + tab, {"list": name, "played": "waxed"})
    assert page.status_code == 400
    assert link_to(page, "in English") == f"{PAGE}{tab}?list=small&played=waxed"


def test_rejecting_a_word_on_a_missing_list_offers_the_answers(client):
    page = client.post(f"{PAGE}reject/?list=renamed", {"rejected": "waxed"})
    assert client.get(link_to(page, "in English")).status_code == 200


def test_the_editors_answer_has_its_marks_in_the_head_too(client):
    import_puzzle(dictionary=["WAXED", "AWAXED", "DUMPLING"], ourSolution=["AWAXED", "DUMPLING"])
    assert "Editor\u2019s answer AWAXED little known DUMPLING" in text_of(client.get(PAGE))


def test_every_answer_stands_on_one_page_by_its_first_word_and_as_text(client):
    page = client.get(link_to(client.get(PAGE), "All 4 at once"))
    assert "UNWAXED DIMPLING , DUMPLING WAXED DUMPLING ★" in text_of(page)
    text = (
        "Letter Boxed, MNA LEU XDW PIG: 4 answers of 2 words in the solver\u2019s word list\n\n"
        "DEWAXED?: DUMPLING\nUNWAXED?: DIMPLING, DUMPLING\nWAXED: DUMPLING ★\n\n"
        "Key: ? may be rejected, ★ perfect\n"
    )
    assert page.context["text"] == client.get(link_to(page, "Download as text")).text == text
    assert "\nEXUDING GAWP: PALM, PALMING" in client.get(f"{PAGE}all.txt?played=exuding").text


def test_too_many_answers_for_a_page_are_a_download_which_says_if_it_is_cut(client, monkeypatch):
    monkeypatch.setattr("puzzles.views.answers.MOST_ON_ONE_PAGE", 3)
    monkeypatch.setattr("puzzles.views.answers.MOST_TO_DOWNLOAD", 2)
    page = client.get(f"{PAGE}all/")
    assert "too many for one page" in page.text
    assert "WAXED" not in page.text
    assert client.get(link_to(page, "Download")).text.splitlines()[2:] == [
        *("DEWAXED?: DUMPLING", "WAXED: DUMPLING ★", "", "Key: ? may be rejected, ★ perfect"),
        "These are the shortest 2 of 4 answers.",
    ]


@pytest.mark.parametrize("address", [PAGE, f"{PAGE}all/"])
def test_the_answers_can_be_kept_to_safe_words(client, address):
    page = client.get(link_to(client.get(address, {"order": "shortest"}), "Safe words only"))
    assert chains(page.context["result"].answers) == ["waxed dumpling"]
    assert client.get(link_to(page, "Safe words only")).context["result"].total == 4


def test_with_no_safe_answer_the_count_promises_nothing_and_the_filter_says_why(client):
    page = client.get(PAGE, {"exclude": "waxed"})
    assert "None has only safe words" in text_of(page)
    safe = client.get(link_to(page, "Safe words only"))
    assert "and has only safe words" in safe.text
    assert chains(safe.context["shown"].all) == ["exuding gawp palm"]
    assert client.get(link_to(safe, "Try one word more")).context["result"].answers
    every = client.get(f"{PAGE}all/", {"exclude": "waxed", "safe": 1})
    assert "EXUDING GAWP PALM" in text_of(client.get(link_to(every, "See the safe answer")))


def test_the_count_speaks_for_the_game_only_with_its_dictionary(client):
    client.post("/", {"sides": BOARD})  # so that this reads the stored solution
    page = text_of(client.get(PAGE))
    assert "4 answers of 2 words in our word list 1 of them has only safe words." in page
    assert "game should" not in page
    finish = client.get(f"{PAGE}play/", {"played": "waxed dumpling"})
    assert "4 answers of 2 words in the solver\u2019s word list. One has" in finish.context["line"]
    assert "By our list, none has fewer letters." in finish.text
    import_puzzle()
    assert "our word list" not in client.get(PAGE).text
    assert "our list" not in client.get(f"{PAGE}play/", {"played": "waxed dumpling"}).text


@pytest.mark.parametrize("page", ["", "all/", "words/", "?played=exuding", "?word=lax"])
def test_the_lists_name_is_shown_only_where_there_is_a_choice(client, page):
    assert "“small”" not in text_of(client.get(PAGE + page))
    make_list("other", "waxed dumpling")
    assert "our word list “small”" in text_of(client.get(PAGE + page))


def test_the_line_to_post_gives_the_lengths_of_an_answer_that_it_has_counted(client):
    import_puzzle(
        sides=["CIA", "ODB", "NEL", "SRY"],
        dictionary=["CONSIDERABLY", "CONSIDERED", "DESIRABLY"],
        ourSolution=["CONSIDERED", "DESIRABLY"],
    )
    page = client.get("/puzzles/cia-odb-nel-sry/play/", {"played": "considerably"})
    assert page.context["line"] == (
        "Letter Boxed, Mar 10, 2025: 1 answer of 1 word. One has 12 letters."
    )


@pytest.mark.parametrize(
    ("asked", "scope"),
    [
        (
            "played=unwaxed",
            "2 answers of 2 words in the solver\u2019s word list, starting with UNWAXED",
        ),
        ("word=dimpling", "1 answer of 2 words in the solver\u2019s word list, with DIMPLING"),
        (
            "exclude=waxed,wax",
            "3 answers of 2 words in the solver\u2019s word list, without WAXED, WAX",
        ),
        ("safe=1", "1 answer of 2 words in the solver\u2019s word list, with safe words only"),
    ],
)
def test_copied_and_downloaded_text_names_its_count_and_its_filters(client, asked, scope):
    text = client.get(f"{PAGE}all.txt?{asked}").text
    assert text.splitlines()[0] == f"Letter Boxed, MNA LEU XDW PIG: {scope}"
    assert client.get(f"{PAGE}all/?{asked}").context["text"] == text


@pytest.mark.parametrize("address", [PAGE, f"{PAGE}all/"])
@pytest.mark.parametrize("asked", ["played=unwaxed", "played=gem", "word=wax", "safe=1&word=waxed"])
def test_a_narrowed_page_has_a_way_to_widen_it(client, address, asked):
    wide = client.get(link_to(client.get(f"{address}?{asked}"), "Show all answers"))
    assert wide.context["result"].total == 4
    assert "Show all answers" not in wide.text


def test_a_perfect_answer_is_marked_wherever_it_stands(client, set_clock):
    set_clock("2025-03-11T12:00Z")
    import_puzzle()
    for address in (PAGE, f"{PAGE}?word=dumpling", "/archive/?perfect=1"):
        assert re.search(
            "DUMPLING ★ perfect|★ perfect 13 letters WAXED", text_of(client.get(address))
        )
    assert [answer["perfect"] for answer in api(client)["answers"]] == [True, False, False]


@pytest.mark.parametrize("order", ["familiar", "shortest"])
def test_no_answer_stands_twice(client, order):
    shown = chains(client.get(PAGE, {"order": order}).context["shown"].all)
    assert len(shown) == len(set(shown)) == 4


def test_a_rejected_word_stays_out_after_the_sides_are_edited(client):
    form = client.get(link_to(client.get(PAGE, {"exclude": "waxed,lamp"}), "Edit the sides"))
    fields = dict(re.findall(r'name="(sides|exclude)" value="(.*?)"', form.text))
    assert client.post("/", fields).url == f"{PAGE}?exclude=waxed"


def test_rejecting_on_the_last_page_of_one_word_more_goes_to_the_page_that_is_now_last(client):
    gawps = " ".join("gawp" + "ap" * n for n in range(21))
    make_list("small", f"waxed dumpling exuding palm palming palmed {gawps}")
    assert client.get(PAGE, {"more": 1, "page": 4}).context["result"].answers  # of 63
    response = client.post(f"{PAGE}reject/?more=1&page=4", {"rejected": "palm"})
    assert response.url == f"{PAGE}?more=1&exclude=palm&page=3"


def test_another_day_opens_on_the_same_tab_unless_that_would_spoil_today(client, set_clock):
    import_puzzle()
    import_bare("tia-hrl-gec-mwp", "2025-03-11")
    for today, tab in (("2025-03-12", "words"), ("2025-03-11", "play")):
        set_clock(f"{today}T12:00Z")
        assert link_to(client.get(f"{PAGE}words/"), "Next ") == f"/puzzles/tia-hrl-gec-mwp/{tab}/"


def test_a_day_without_its_year_is_taken_if_only_one_puzzle_has_it(client):
    assert "no puzzle for Mar 10 of any year" in client.post("/", {"sides": "Mar 10"}).text
    import_puzzle()
    assert client.post("/", {"sides": "Mar 10"}).url == PAGE
    assert client.get("/puzzles/mar-10/").status_code == 302
    import_bare("tia-hrl-gec-mwp", "2024-03-10")
    assert "could be 2024-03-10 or 2025-03-10" in client.post("/", {"sides": "Mar 10"}).text
    assert "more than one day" in client.post("/", {"sides": "March 2025"}).text


def test_the_archive_counts_its_matches_and_offers_no_empty_download(client, set_clock):
    set_clock("2025-03-10T12:00Z")
    import_puzzle()
    import_bare("tia-hrl-gec-mwp", "2025-03-09")
    today, filtered = client.get("/archive/?q=today"), client.get("/archive/?letters=m&sort=oldest")
    assert "1 puzzle matches" in text_of(today)
    assert "Download" not in today.text
    assert "2 puzzles match" in text_of(filtered)
    assert "Download" in filtered.text
    assert "match. Oldest first · With the letters: M Show them all" in text_of(filtered)


@pytest.mark.parametrize(
    ("query", "conditions"),
    [
        ("word=dewaxed&safe=1", "2 words that has DEWAXED and has only safe words."),
        ("word=dimpling&exclude=unwaxed", "2 words that has DIMPLING and does without the words"),
        ("word=dimpling&played=waxed", "2 words that starts with the words that you have played"),
        ("word=dewaxed&safe=1&more=1", "has only safe words and needs every one of its words."),
    ],
)
def test_an_empty_list_names_every_condition_that_emptied_it(client, query, conditions):
    assert conditions in text_of(client.get(f"{PAGE}?{query}"))


def test_a_letter_that_only_a_rejected_word_has_is_not_said_to_be_in_no_word(client):
    make_list("small", "waxed dumpling")
    reason = api(client, exclude="waxed")["reason"]
    assert reason.startswith("No playable word other than those left out has A")


def pages_of(client, sides, query=""):
    pages = ("?", "all/?", "words/?", "play/?hints=next&", "play/?check=wax&", "play/?played=lax&")
    return " ".join(text_of(client.get(f"/puzzles/{sides}/{page}{query}")) for page in pages)


@pytest.mark.parametrize("whose", ["daily", "made", "odd shape"])
def test_nothing_is_said_of_what_the_game_would_take_on_a_board_that_it_cannot_have(client, whose):
    said = re.compile("(?i)reject|safe|at least|game (?:should|will|may|took|takes)")
    query = "exclude=waxed,unwaxed"
    assert said.search(pages_of(client, BOARD, query))
    if whose == "daily":
        Puzzle.objects.create(identity=Board.from_slug(BOARD).identity, sides=BOARD, kind="daily")
    sides = "mna-leu-xdw-pi-g" if whose == "odd shape" else BOARD
    text = pages_of(client, sides, query + "&made=1" * (whose == "made"))
    assert said.findall(text) == []
    assert "DEWAXED little known" in text


def test_the_links_to_a_made_board_say_that_it_was_made(client):
    assert "made=1" in link_to(client.get("/make/?words=waxed,dumpling", follow=True), "Play it")
    play = client.get("/make/?play=1", follow=True)
    assert "made=1" in link_to(play, "All words")


def test_a_page_with_nothing_to_list_says_why(client):
    assert "No playable word matches." in client.get(f"{PAGE}words/", {"contains": "zz"}).text
    assert "No answer No playable word has" in text_of(client.get("/puzzles/qxz-jvw-bc/all/"))
