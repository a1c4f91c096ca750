import re

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from puzzles.models import Puzzle, Solution
from solver.models import Ruling
from tests.support import (
    BOARD,
    PAGE,
    chains,
    command,
    forget,
    import_bare,
    import_puzzle,
    link_to,
    make_list,
    text_of,
)

pytestmark = pytest.mark.usefixtures("words")


def listed(response):
    return chains(response.context["result"].answers)


def test_the_form_leads_to_the_answers(client):
    page = client.post("/", {"sides": "MNA, LEU, XDW, PIG"}, follow=True)
    assert page.redirect_chain == [(PAGE, 302)]
    assert "4 answers of 2 words" in text_of(page)
    assert "★ perfect 13 letters WAXED DUMPLING" in text_of(page)
    assert "DEWAXED may be rejected DUMPLING 15 letters" in text_of(page)


def test_a_board_is_stored_once_however_it_is_spelled(client):
    client.post("/", {"sides": BOARD})
    assert client.post("/", {"sides": "gipwdxuelanm"}).url == "/puzzles/gip-wdx-uel-anm/"
    assert Puzzle.objects.get().sides == BOARD


def test_the_form_says_that_it_archives(client):
    assert "added to the public archive" in client.get("/").text.partition("<button")[2]


@pytest.mark.parametrize("sides", ["fuc-kab-deg-hij", "abd-fag-ckh-eij", "mna-leu-xdw-piq"])
def test_a_board_that_offends_or_has_no_answer_is_solved_but_not_archived(client, sides):
    make_list("small", "fkdhuaeicbgj afcebkidghj")
    page = client.post("/", {"sides": sides}, follow=True)
    assert page.context["result"].total == (0 if "q" in sides else 1)
    assert Puzzle.objects.count() == 0


def test_each_client_has_a_daily_share_of_the_archive(client, settings, set_clock, monkeypatch):
    def enter(sides, address="192.0.2.1"):
        assert client.post("/", {"sides": sides}, REMOTE_ADDR=address).status_code == 302
        return Puzzle.objects.count()

    settings.RATE_LIMIT = 60
    monkeypatch.setattr("puzzles.rate_limits.DAILY_SHARE", 2)
    set_clock("2025-03-10T12:00Z")
    boards = [BOARD, BOARD, "mna-leu-xdp-wig", "mnx-leu-adg-wip"]
    assert list(map(enter, boards)) == [1, 1, 2, 2]
    set_clock("2025-03-10T20:00Z")
    assert enter(boards[-1]) == 2
    assert enter("mna-leu-xdi-wpg", "192.0.2.2") == 3
    set_clock("2025-03-11T12:00Z")
    assert enter(boards[-1]) == 4


def test_opening_an_address_stores_nothing(client):
    assert client.get(PAGE).status_code == 200
    assert not Puzzle.objects.exists()


def test_a_refusal_names_the_cause_and_keeps_what_was_typed(client):
    page = client.post("/", {"sides": 'mna "leu"\nxdw <b>'})
    assert page.status_code == 400
    assert "“<” is not a letter" in text_of(page)
    assert 'value="mna &#34;leu&#34; xdw &lt;b&gt;"' in page.text


def test_an_odd_spelling_of_the_address_redirects(client):
    response = client.get("/puzzles/MNALEUXDWPIG/play/?hints=count")
    assert response.status_code == 301
    assert response.url == f"{PAGE}play/?hints=count"


def test_a_board_with_no_answer_says_why(client):
    page = text_of(client.post("/", {"sides": "mna leu xdw pq"}, follow=True))
    assert "No playable word has Q" in page
    assert "PQ has 2" in page


def test_the_switches_change_the_order_and_the_list(client):
    make_list("other", "unwaxed dimpling")
    assert listed(client.get(PAGE))[1] == "unwaxed dimpling"
    assert listed(client.get(PAGE, {"order": "shortest"}))[1] == "dewaxed dumpling"
    assert listed(client.get(PAGE, {"list": "other"})) == ["unwaxed dimpling"]


def test_a_doubtful_top_answer_comes_with_the_safe_one(client):
    client.post("/", {"sides": BOARD})
    Ruling.objects.create(word="waxed", verdict="blocked")
    fresh = client.get(PAGE)
    forget()
    cached = client.get(PAGE)
    assert "Safe answer EXUDING GAWP PALM" in text_of(fresh)
    assert cached.context["result"] == fresh.context["result"]


def test_the_chosen_answer_is_drawn_with_a_colour_a_word(client):
    page = client.get(PAGE, {"show": "dewaxed,dumpling"}).text
    assert "with the path of DEWAXED, DUMPLING" in page
    lines = re.findall(r'<polyline class="(\w+)" points="([^"]*)"', page)
    assert [(colour, len(points.split())) for colour, points in lines[:2]] == [("c0", 7), ("c1", 8)]
    assert "path of WAXED, DUMPLING" in client.get(PAGE, {"show": "zebra"}).text


def test_pages_lead_through_every_answer(client):
    make_list("many", " ".join(["waxed", *("dumpling" + "ag" * n for n in range(25))]))
    client.post("/", {"sides": BOARD})
    pages = [client.get(PAGE, {"list": "many", "page": number}) for number in (1, 2, 3)]
    assert [len(listed(page)) for page in pages] == [20, 5, 0]
    assert ["Next page" in page.text for page in pages] == [True, False, False]


def test_a_cached_solution_is_used_until_its_list_changes(client, words, monkeypatch):
    client.post("/", {"sides": BOARD})
    forget()
    with monkeypatch.context() as patch:
        patch.delattr("solver.engine.search.solve")
        assert listed(client.get("/puzzles/pig-xdw-leu-mna/"))[0] == "waxed dumpling"
    make_list("small", "dewaxed dumpling")
    assert listed(client.get(PAGE)) == ["dewaxed dumpling"]
    assert Solution.objects.count() == 1


def test_refresh_and_the_admin_action_solve_stored_puzzles_again(admin_client):
    admin_client.post("/", {"sides": BOARD})
    make_list("small", "dewaxed dumpling")
    assert "1 of 1" in command("refresh")
    puzzle = Puzzle.objects.get()
    assert puzzle.best_answer == "dewaxed dumpling"
    Puzzle.objects.update(best_answer="wrong")
    admin_client.post(
        "/admin/puzzles/puzzle/", {"action": "solve_again", "_selected_action": puzzle.pk}
    )
    assert Puzzle.objects.get().best_answer == "dewaxed dumpling"


def test_puzzles_and_solutions_are_in_the_admin(admin_client):
    admin_client.post("/", {"sides": BOARD})
    for model in (Puzzle, Solution):
        address = f"/admin/puzzles/{model._meta.model_name}/"
        for page in (address, f"{address}{model.objects.get().pk}/change/"):
            assert "mna" in admin_client.get(page).text.lower()


def test_a_board_of_another_shape_is_asked_about_first(client):
    page = client.post("/", {"sides": "mna leu xdw", "confirmed": ""})
    assert "this board has 3 sides" in page.text
    assert 'name="sides" value="MNA LEU XDW"' in page.text
    assert 'name="confirmed" value="mna-leu-xdw"' in page.text
    assert client.post("/", {"sides": "mna leu xdm", "confirmed": "mna-leu-xdw"}).status_code == 200
    assert not Puzzle.objects.exists()
    assert client.post("/", {"sides": "mna leu xdw", "confirmed": "mna-leu-xdw"}).status_code == 302
    assert client.post("/", {"sides": BOARD, "confirmed": ""}).url == PAGE


def test_every_board_leads_back_to_its_text(client):
    assert 'value="MNA LEU XDW PIG"' in client.get(link_to(client.get(PAGE), "Edit the sides")).text


def test_filters_survive_a_visit_to_another_tab(client):
    page = client.get(PAGE, {"order": "shortest", "more": 1, "word": "gawp", "ends": "p"})
    for tab in ("All words", "Play and hints", "Answers"):
        page = client.get(link_to(page, tab))
    assert page.wsgi_request.GET.dict() == {
        "order": "shortest",
        "word": "gawp",
        "more": "1",
        "ends": "p",
    }
    assert "4 answers of 2 words" in text_of(client.get(PAGE, {"more": 0}))


def test_what_would_do_nothing_is_left_out(client):
    make_list("small", "unwaxed dumpling")
    page = text_of(client.get(PAGE))
    assert not re.search("Word list|little known|offensive|Shortest|at once|Safe words", page)
    assert page.count("15 letters") == 1
    assert "Did the game reject" in page
    import_puzzle()
    assert "Did the game reject" not in client.get(PAGE).text


def test_an_answers_words_lead_to_their_definitions(client):
    page = client.get(PAGE, {"show": "dewaxed,dumpling"})
    chosen = page.text.partition('id="chosen"')[2]
    assert re.findall(r"wiktionary.org/wiki/(\w+)", chosen) == ["dewaxed", "dumpling"]


def test_a_board_like_the_games_that_takes_three_words_is_doubted(client):
    doubt = "a letter may be mistyped, or our list may lack a word"
    assert doubt not in client.get(PAGE).text + client.get(PAGE, {"played": "exuding"}).text
    make_list("small", "exuding gawp palm")
    assert doubt in client.get(PAGE).text
    assert doubt in client.get(f"{PAGE}play/?hints=count").text
    assert doubt not in client.get("/puzzles/mn-a-leu-xdw-pig/").text


def test_each_visitor_gets_a_token_that_lets_them_reject_a_word():
    for _ in range(2):
        visitor = Client(enforce_csrf_checks=True)
        token = re.search(r'csrfmiddlewaretoken" value="(\w+)"', visitor.get(PAGE).text)[1]
        fields = {"rejected": "waxed", "csrfmiddlewaretoken": token}
        assert visitor.post(f"{PAGE}reject/", fields).status_code == 302


@pytest.mark.parametrize(
    ("change", "sign"),
    [
        (lambda: make_list("club", "wax"), ">club<"),
        (lambda: import_puzzle(dictionary=None, par=7), "Par 7"),
        (lambda: import_puzzle(), "3 answers"),
        (lambda: import_bare("tia-hrl-gec-mwp", "2025-03-09"), "Previous"),
        (lambda: Ruling.objects.create(word="waxed", verdict="blocked"), "3 answers"),
    ],
)
def test_a_change_shows_on_the_page_at_once(client, change, sign):
    import_puzzle(dictionary=None, par=None)
    assert sign not in client.get(PAGE).text
    change()
    assert sign in client.get(PAGE).text


@pytest.mark.parametrize("address", [PAGE, f"{PAGE}?list=small", f"{PAGE}play/", f"{PAGE}words/"])
def test_a_boards_page_reads_the_word_lists_once(client, address):
    client.get(address)  # which may have to build the list's index
    with CaptureQueriesContext(connection) as queries:
        client.get(address)
    assert sum('FROM "solver_wordlist"' in query["sql"] for query in queries) == 1


@pytest.mark.parametrize(
    ("pressed", "played", "page"),
    [({"enter": ""}, "waxed", "play/"), ({"enter": ""}, "", ""), ({}, "waxed", "")],
)
def test_enter_asks_for_a_hint_once_words_are_played(client, pressed, played, page):
    reply = client.post("/", {"sides": BOARD, "played": played, **pressed})
    assert reply.url.partition("?")[0] == PAGE + page
