import re

import pytest

from puzzles.board.drawing import draw, sketch
from puzzles.models import Puzzle, Solution
from solver.engine.spelling import parse_board
from solver.models import Ruling
from tests.support import BOARD, PAGE, chains, command, make_list, text_of

pytestmark = pytest.mark.usefixtures("words")


def listed(response):
    return chains(response.context["result"].answers)


def test_the_form_leads_to_the_answers(client):
    page = client.post("/", {"sides": "MNA, LEU, XDW, PIG"}, follow=True)
    assert page.redirect_chain == [(PAGE, 302)]
    assert "4 answers of 2 words" in text_of(page)
    assert "WAXED DUMPLING perfect 13 letters" in text_of(page)
    assert "DEWAXED rare DUMPLING 15 letters" in text_of(page)


def test_a_board_is_stored_once_however_it_is_spelled(client):
    client.post("/", {"sides": BOARD})
    assert client.post("/", {"sides": "gipwdxuelanm"}).url == "/puzzles/gip-wdx-uel-anm/"
    assert Puzzle.objects.get().sides == BOARD


def test_opening_an_address_stores_nothing(client):
    assert client.get(PAGE).status_code == 200
    assert not Puzzle.objects.exists()


def test_a_refusal_names_the_cause_and_keeps_what_was_typed(client):
    page = client.post("/", {"sides": 'mna "leu"\nxdw <b>'})
    assert page.status_code == 400
    assert "“<” is not a letter" in text_of(page)
    assert 'value="mna &quot;leu&quot; xdw &lt;b&gt;"' in page.text


def test_an_odd_spelling_of_the_address_redirects(client):
    response = client.get("/puzzles/MNALEUXDWPIG/hints/?step=2")
    assert (response.status_code, response.url) == (301, f"{PAGE}hints/?step=2")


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
    fresh, cached = client.get(PAGE), client.get(PAGE)
    assert "common words only EXUDING GAWP PALM" in text_of(fresh)
    assert cached.context["result"] == fresh.context["result"]


def test_the_chosen_answer_is_drawn_with_a_colour_a_word(client):
    page = client.get(PAGE, {"show": "dewaxed,dumpling"}).text
    assert "with the path of DEWAXED, DUMPLING" in page
    lines = re.findall(r'<polyline class="(\w+)" points="([^"]*)"', page)
    assert [(colour, len(points.split())) for colour, points in lines] == [("c0", 7), ("c1", 8)]
    assert "path of WAXED, DUMPLING" in client.get(PAGE, {"show": "zebra"}).text


def test_pages_lead_through_every_answer(client):
    make_list("many", " ".join(["waxed", *("dumpling" + "ag" * n for n in range(25))]))
    client.post("/", {"sides": BOARD})
    pages = [client.get(PAGE, {"list": "many", "page": number}) for number in (1, 2, 3)]
    assert [len(listed(page)) for page in pages] == [20, 5, 0]
    assert ["Next page" in page.text for page in pages] == [True, False, False]


def test_a_cached_solution_is_used_until_its_list_changes(client, words, monkeypatch):
    client.post("/", {"sides": BOARD})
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
    make_list("small", "unwaxed dumpling")
    admin_client.post(
        "/admin/puzzles/puzzle/", {"action": "solve_again", "_selected_action": puzzle.pk}
    )
    assert Puzzle.objects.get().best_answer == "unwaxed dumpling"


def test_puzzles_and_solutions_are_in_the_admin(admin_client):
    admin_client.post("/", {"sides": BOARD})
    for model in (Puzzle, Solution):
        address = f"/admin/puzzles/{model._meta.model_name}/"
        for page in (address, f"{address}{model.objects.get().pk}/change/"):
            assert "mna" in admin_client.get(page).text.lower()


def test_sides_are_top_right_bottom_left_and_read_rightwards_or_downwards():
    at = {spot.letter: spot.at for spot in draw(parse_board("abc def ghi jkl")).spots}
    assert at["A"].real < at["C"].real < at["D"].real
    assert at["J"].real < at["G"].real < at["I"].real
    assert at["A"].imag < at["D"].imag < at["F"].imag < at["G"].imag
    assert at["J"].imag < at["L"].imag


def test_a_double_letter_is_drawn_across_two_sides():
    (stroke,) = draw(parse_board("lo-lo-b-a"), ["ball"]).strokes
    assert len(set(stroke.points.split())) == 4


@pytest.mark.parametrize(
    ("typed", "letters"),
    [("", "............"), ("tiah", "TIAH........"), ("tia h0", "TIAH........"), ("ab cd", "ABCD")],
)
def test_a_half_typed_board_is_sketched(typed, letters):
    assert "".join(spot.letter or "." for spot in sketch(typed).spots) == letters
