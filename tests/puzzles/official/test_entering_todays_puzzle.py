from itertools import islice

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils.html import escape

from benchmarks.boards import random_boards
from puzzles.models import Puzzle
from solver.models import EditorsAnswer
from tests.support import (
    BOARD,
    api,
    catch_up,
    game_json,
    game_page,
    import_bare,
    staff_client,
    text_of,
)

pytestmark = pytest.mark.usefixtures("words")


@pytest.fixture(autouse=True)
def on_its_day(set_clock):
    set_clock("2025-03-10T12:00Z")


def save(client, text):
    return client.post("/admin/puzzles/puzzle/today/", {"puzzle": text}, follow=True)


@pytest.mark.parametrize("answer", ["", " waxed dumpling", "\r\nAnswer: WAXED - DUMPLING"])
@pytest.mark.parametrize(
    "letters",
    [
        "MNA LEU XDW PIG",
        "mnaleuxdwpig",
        "m n a l e u x d w p i g",
        "mna\r\nleu\r\nxdw\r\npig",
        "Top: MNA, Right: LEU, Bottom: XDW, Left: PIG",
        "Today's board: mna-leu-xdw-pig",
    ],
)
def test_twelve_typed_letters_are_todays_puzzle(admin_client, letters, answer):
    page = text_of(save(admin_client, letters + answer))
    assert "Saved: MNA LEU XDW PIG , the puzzle of 2025-03-10." in page
    assert "It lacks the game\u2019s dictionary" in page
    puzzle = Puzzle.objects.official().get(day="2025-03-10")
    assert puzzle.sides == BOARD
    assert puzzle.editor_answer == ("waxed dumpling" if answer else "")


@pytest.mark.parametrize(
    "pasted", [game_page(), game_json().decode(), game_json(printDate=None).decode()]
)
def test_a_fuller_copy_completes_a_typed_one(admin_client, pasted):
    save(admin_client, "gip wdx uel anm")
    assert "Its answers are exact." in text_of(save(admin_client, pasted))
    assert Puzzle.objects.get().sides == BOARD
    assert api(admin_client, "today")["list"] == "official"
    assert "Already there" in text_of(save(admin_client, pasted))


def test_a_typed_date_is_not_taken_for_today(admin_client):
    page = text_of(save(admin_client, "2025-03-08 mna leu xdw pig"))
    assert (
        "The official puzzle of today, 2025-03-10, is missing. The newest is of 2025-03-08" in page
    )


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        (" ", "Type or paste the puzzle first."),
        ("mna leu xdw pi", "PI has 2"),
        ("mnaleuxdwpi", "That is 11 letters"),
        ("mna leu xdw pig waxed", "does not use"),
        ("yesterday: mna leu xdw pig", "neither the game's JSON"),
        ("mna leu xdw pig, 9 March 2025", "neither the game's JSON"),
        ("<html></textarea>" + "Log in " * 50, "neither the game's JSON"),
    ],
)
def test_a_mistake_is_named_and_stays_in_the_box(admin_client, typed, cause):
    page = save(admin_client, typed)
    assert cause in text_of(page)
    assert Puzzle.objects.count() == 0
    assert f">{escape(typed)}</textarea>" in page.text
    assert "The box on" not in page.text
    assert "damaged" not in page.text


def test_another_typed_board_for_the_same_day_changes_nothing(admin_client):
    import_bare("mna-leu-xdp-wig", "2025-03-10")
    assert "is already MNA LEU XDP WIG" in text_of(save(admin_client, BOARD))
    assert Puzzle.objects.get().sides == "mna-leu-xdp-wig"


def test_the_home_page_says_when_todays_is_missing_or_hidden(admin_client, set_clock):
    assert "is missing. The site has none yet." in admin_client.get("/admin/").text
    assert "is missing" not in save(admin_client, game_page()).text
    Puzzle.objects.update(is_hidden=True)
    assert "MNA LEU XDW PIG, is hidden" in admin_client.get("/admin/").text
    set_clock("2025-03-11T07:00Z")
    assert "is missing. The newest is of 2025-03-10." in admin_client.get("/admin/").text


def test_the_box_is_for_those_who_may_add_puzzles(client):
    staff_client(client, "view_puzzle")
    assert "<textarea" not in client.get("/admin/").text
    assert save(client, BOARD).status_code == 403
    assert Puzzle.objects.count() == 0


def test_a_large_import_is_stored_and_left_to_upkeep(admin_client, monkeypatch):
    monkeypatch.setattr("puzzles.solving.BATCH_SIZE", 2)
    boards = islice(random_boards(1), 5)
    table = "".join(f"2025-01-0{day} {board}\n" for day, board in enumerate(boards, start=1))
    upload = SimpleUploadedFile("days.txt", table.encode())
    page = admin_client.post("/admin/puzzles/puzzle/add/", {"uploads": upload}, follow=True)
    assert "5 imported" in page.text
    assert "being solved again: 3 puzzles" in page.text
    assert catch_up() == 3
    assert Puzzle.objects.filter(answer_count="").count() == 0


@pytest.mark.parametrize("typed", ["MNA LEU XDW PIQ", "MNA LEU XDW PIG waxed dumpling"])
def test_the_games_own_copy_replaces_what_staff_typed(admin_client, words, set_clock, typed):
    set_clock("2025-03-10T12:00Z")
    for text in (typed, game_json().decode()):
        page = admin_client.post("/admin/puzzles/puzzle/today/", {"puzzle": text}, follow=True)
    assert "has replaced the stored one" in page.text
    puzzle = Puzzle.objects.get()
    assert puzzle.sides == BOARD
    assert puzzle.editor_answer == "unwaxed dimpling"
    assert puzzle.total == 3
    assert [str(answer) for answer in EditorsAnswer.objects.all()] == ["unwaxed dimpling"]
    page = admin_client.post("/admin/puzzles/puzzle/today/", {"puzzle": typed}, follow=True)
    assert "delete it first" in page.text
