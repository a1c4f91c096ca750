import html
import re

import pytest
from django.contrib.admin.models import LogEntry
from django.core.files.uploadedfile import SimpleUploadedFile

from puzzles.models import Puzzle, Report
from puzzles.solving import stale_puzzles
from solver.models import Ruling
from tests.support import (
    BOARD,
    PAGE,
    add_evidence,
    game_json,
    import_bare,
    import_puzzle,
    staff_client,
    text_of,
)

pytestmark = pytest.mark.usefixtures("words")
PUZZLES, REPORTS = "/admin/puzzles/puzzle/", "/admin/puzzles/report/"


def act(client, page, action, model):
    chosen = {
        "action": action,
        "_selected_action": list(model.objects.values_list("pk", flat=True)),
    }
    return text_of(client.post(page, chosen, follow=True))


def upload(client):
    return client.post(
        f"{PUZZLES}add/", {"uploads": SimpleUploadedFile("a", game_json())}, follow=True
    )


def history():
    return [entry.change_message for entry in LogEntry.objects.order_by("pk")]


@pytest.fixture
def reported(client, words):
    client.post(f"{PAGE}reject/", {"rejected": "waxed"})


@pytest.mark.usefixtures("reported")
def test_staff_turn_a_report_into_a_ruling(admin_client):
    listing = text_of(admin_client.get(REPORTS))
    assert "waxed English 1 past tense of wax" in listing
    assert "Nothing: it is playable in no imported" in listing
    assert "Now ruled out for every list: waxed" in act(admin_client, REPORTS, "block", Report)
    assert str(Ruling.objects.get()) == "waxed: blocked"
    assert Report.objects.count() == 0
    assert history() == ["Blocked, from a report."]


@pytest.mark.usefixtures("reported")
def test_blocking_says_if_a_lists_own_ruling_still_offers_the_word(admin_client, words):
    Ruling.objects.create(word="waxed", verdict="rare", word_list=words)
    assert "“small” still offers waxed" in act(admin_client, REPORTS, "block", Report)
    page = act(admin_client, REPORTS, "block", Report)
    assert "Ruled out before: waxed" in page
    assert "rare in small" in page


@pytest.mark.usefixtures("reported")
def test_a_word_that_the_game_accepts_is_blocked_only_on_a_second_thought(admin_client):
    add_evidence()
    page = act(admin_client, REPORTS, "block", Report)
    assert "the game is known to accept" in page
    assert "Accepted, in 1" in page
    assert not Ruling.objects.exists()
    act(admin_client, REPORTS, "block_anyway", Report)
    assert Ruling.objects.exists()


@pytest.mark.usefixtures("reported")
@pytest.mark.parametrize("action", ["block", "block_anyway"])
def test_blocking_needs_the_permission_to_rule(client, action):
    act(staff_client(client, "view_report", "delete_report", "add_ruling"), REPORTS, action, Report)
    assert not Ruling.objects.exists()


@pytest.mark.parametrize("action", ["hide", "solve_again"])
def test_changing_puzzles_needs_the_permission(client, action):
    import_puzzle()
    Puzzle.objects.update(best_answer="as it was")
    act(staff_client(client, "view_puzzle", "delete_puzzle"), PUZZLES, action, Puzzle)
    assert Puzzle.objects.filter(is_hidden=False, best_answer="as it was").exists()


def test_imports_and_hides_leave_history(admin_client):
    upload(admin_client)
    for action in ("hide", "hide", "show"):
        act(admin_client, PUZZLES, action, Puzzle)
    assert history() == ["Imported.", "Hidden.", "Shown."]


def test_an_import_onto_a_hidden_board_says_that_its_day_is_empty(admin_client):
    admin_client.post("/", {"sides": BOARD})
    Puzzle.objects.update(is_hidden=True)
    assert "is hidden, so 2025-03-10 has no puzzle" in text_of(upload(admin_client))


def test_staff_who_may_only_add_end_an_import_on_a_page_that_they_may_see(client):
    page = upload(staff_client(client, "add_puzzle"))
    assert page.status_code == 200
    assert "1 imported" in page.text


@pytest.mark.usefixtures("reported")
@pytest.mark.parametrize(
    "permission",
    [f"{verb}_{model}" for verb in ("add", "view") for model in ("puzzle", "wordlist", "ruling")]
    + ["view_report", "view_solution"],
)
def test_no_link_leads_to_a_refusal(client, words, permission):
    import_puzzle()
    Ruling.objects.create(word="waxed", verdict="rare", word_list=words)
    staff_client(client, permission)
    waiting, seen = (
        ["/admin/", *["/admin/solver/ruling/lookup/?word=waxed"] * (permission == "view_ruling")],
        set(),
    )
    while waiting:
        seen.add(address := waiting.pop())
        page = client.get(address, follow=True)
        assert page.status_code == 200, address
        links = map(html.unescape, re.findall('href="(/admin/[^"]*)"', page.text))
        waiting += set(links) - seen - set(waiting)
    assert len(seen) >= 3


@pytest.mark.parametrize("typed", ["GIP WDX UEL ANM", "Mar 10", "unwaxed dimpling", "leu-x"])
def test_the_search_finds_what_the_archives_does_and_parts_too(admin_client, typed):
    import_puzzle()
    import_bare("tia-hrl-gec-mwp", "2025-01-01")
    found = admin_client.get(PUZZLES, {"q": typed}).context["cl"].result_list
    assert [puzzle.sides for puzzle in found] == [BOARD]


def test_eleven_hundred_puzzles_are_deleted_at_once(admin_client):
    made = Puzzle.objects.bulk_create(Puzzle(identity=n, sides="ab-cd") for n in range(1100))
    fields = {"action": "delete_selected", "post": "yes", "_selected_action": [p.pk for p in made]}
    assert admin_client.post(PUZZLES, fields).status_code == 302
    assert not Puzzle.objects.exists()


def test_the_home_page_leads_with_word_lists_reports_and_puzzles(admin_client):
    apps = admin_client.get("/admin/").context["app_list"]
    names = [str(model["name"]) for app in apps for model in app["models"]]
    assert names[:3] == ["Word lists", "Reports", "Puzzles"]
    assert len(names) == len(set(names)) > 5


def test_a_ruling_does_not_build_the_index_of_anothers_change(admin_client, words):
    words.save()  # as an import does, which then takes its time to publish
    ruling = {"word": "waxed", "verdict": "blocked", "language_code": "en"}
    assert admin_client.post("/admin/solver/ruling/add/", ruling).status_code == 302
    words.refresh_from_db()
    assert words.published != words.revision


@pytest.mark.parametrize(("more", "is_revised"), [({}, False), ({"uses_costs": "on"}, True)])
def test_renaming_a_list_solves_nothing_again(admin_client, words, more, is_revised):
    admin_client.post("/", {"sides": "mna leu xdw pig"})
    address = f"/admin/solver/wordlist/{words.pk}/change/"
    switches = {name: "on" for name in ("uses_evidence", "hides_offensive") if getattr(words, name)}
    assert admin_client.post(address, {"name": "renamed", **switches, **more}).status_code == 302
    assert stale_puzzles().exists() == is_revised
