import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError
from django.db import connection
from django.test.utils import CaptureQueriesContext

from puzzles.models import Puzzle, Solution
from puzzles.official.files import File
from puzzles.official.importing import import_files
from solver.engine.spelling import parse_board
from solver.engine.words import Tier
from solver.lexicons import describe_evidence
from solver.models import Evidence, Ruling, WordList
from tests.support import (
    BOARD,
    PAGE,
    api,
    api_chains,
    catch_up,
    command,
    game_json,
    import_puzzle,
    make_list,
    store_board,
    text_of,
    whole_dictionary,
    zipped,
)

pytestmark = pytest.mark.usefixtures("words")
SECOND = game_json(
    sides="tia hrl gec mwp", printDate="2025-03-11", dictionary=None, ourSolution=None
)
NEAR_BOARD = "mna-leu-xdwq-pig"


def test_an_official_puzzle_uses_its_own_dictionary_and_shows_its_facts(client):
    import_puzzle()
    assert api(client)["list"] == "official"
    assert api(client)["total"] == 3
    page = text_of(client.get(PAGE))
    assert "March 10, 2025 Par 5" in page
    assert "Best answer ★ perfect 13 letters WAXED DUMPLING" in page
    assert "Editor\u2019s answer UNWAXED little known DIMPLING" in page


def test_without_a_dictionary_it_uses_the_default_list_until_one_comes(client):
    import_puzzle(dictionary=None, ourSolution=None, par=None)
    assert api(client)["list"] == "small"
    assert Evidence.objects.count() == 0
    assert "no official dictionary" in api(client, list="official")["error"]
    import_puzzle()
    import_puzzle(dictionary=None, par=None)
    assert api(client)["list"] == "official"
    assert Puzzle.objects.get().par == 5


def test_importing_twice_changes_nothing():
    def everything():
        return [list(model.objects.values()) for model in (Puzzle, Solution, Evidence, WordList)]

    import_puzzle()
    before = everything()
    assert str(import_puzzle()) == "0 imported, 1 already there, 0 refused."
    assert everything() == before


def test_a_board_that_a_player_entered_becomes_the_official_one(client):
    client.post("/", {"sides": "pig xdw leu anm"})
    import_puzzle()
    puzzle = Puzzle.objects.get()
    assert puzzle.sides == BOARD
    assert puzzle.is_official
    assert puzzle.answer_count == "3"


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"sides": None}, "no “sides”"),
        ({"sides": [1, 2]}, "not an array of strings"),
        ({"printDate": "soon"}, "not a date"),
        ({"par": "low"}, "“par” is not a whole number"),
        (
            {"dictionary": ["WAX", "LAMP"]},
            "damaged. Its dictionary has 'LAMP', which is not playable",
        ),
        ({"dictionary": ["WAX", "AX"]}, "'AX', which is not playable"),
        ({"dictionary": ["UNWAXED"]}, "damaged. Its dictionary lacks DIMPLING"),
        ({"ourSolution": ["WAXED"]}, "does not use G, I"),
    ],
)
def test_a_bad_puzzle_is_refused_with_its_cause(changes, cause):
    assert cause in import_puzzle(**changes).failures[0]
    assert not Puzzle.objects.exists()


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"printDate": "2025-03-11"}, "already the puzzle of 2025-03-10"),
        ({"sides": ["AB", "CD"], "dictionary": None, "ourSolution": None}, "is already MNA LEU"),
        (
            {"dictionary": ["UNWAXED", "DIMPLING", "WAX", "PALM", "GEM", "DUMP", "NIX"]},
            "another dictionary, of 7",
        ),
        ({"par": 4}, "Its par is 4, but the stored par is 5."),
        (
            {"ourSolution": ["DEWAXED", "DUMPLING"], "dictionary": None},
            "is DEWAXED DUMPLING, but the stored one is UNWAXED DIMPLING",
        ),
    ],
)
def test_a_puzzle_that_contradicts_a_stored_one_is_refused(changes, cause):
    import_puzzle()
    assert cause in import_puzzle(**changes).failures[0]
    assert Puzzle.objects.get().answer_count == "3"


def test_an_answer_and_a_dictionary_from_two_files_must_agree():
    answer = {"dictionary": None, "ourSolution": ["DEWAXED", "DUMPLING"]}
    for first, second in [(answer, {"ourSolution": None}), ({"ourSolution": None}, answer)]:
        import_puzzle(**first)
        assert "dictionary lacks DEWAXED" in import_puzzle(**second).failures[0]
        Puzzle.objects.get().delete()


def test_yesterdays_puzzle_is_taken_too_if_the_site_lacks_it():
    yesterday = {"yesterdaysSides": ["JUY", "ICB", "HOE", "LFT"]}
    outcome = import_puzzle(**yesterday, yesterdaysSolution=["OBJECTIFY", "YOUTHFUL"])
    assert str(outcome) == "2 imported, 0 already there, 0 refused."
    assert Puzzle.objects.get(day="2025-03-09").editor_answer == "objectify youthful"
    for sides in (["TIA", "HRL", "GEC", "MWP"], "damaged"):
        again = import_puzzle(yesterdaysSides=sides)
        assert str(again) == "0 imported, 1 already there, 0 refused."


def test_the_sites_own_download_imports_its_official_rows(client, tmp_path):
    import_puzzle()
    store_board(parse_board("tia hrl gec mwp"))
    Puzzle.objects.update(day="2025-03-10")
    (tmp_path / "archive.csv").write_bytes(client.get("/archive/download.csv").getvalue())
    Puzzle.objects.all().delete()
    assert "1 imported" in command("import_puzzles", tmp_path)
    assert Puzzle.objects.get().par == 5
    assert Puzzle.objects.get().editor_answer == "unwaxed dimpling"


def test_evidence_carries_over_to_lists_that_use_it_until_the_puzzle_is_deleted(admin_client):
    def offered(name):
        return admin_client.get("/api/words", {"sides": NEAR_BOARD, "list": name}).json()["words"]

    make_list("plain", "dewaxed")
    import_puzzle(dictionary=whole_dictionary(also="unwaxed dimpling"))
    assert "medal" in offered("small")
    assert "dewaxed" not in offered("small")
    assert "dewaxed" in offered("plain")
    assert "unwaxed dimpling" in api_chains(admin_client, list="small")
    assert "may be rejected" not in admin_client.get(PAGE, {"list": "small"}).text
    admin_client.post(f"/admin/puzzles/puzzle/{Puzzle.objects.get().pk}/delete/", {"post": "yes"})
    assert "medal" not in offered("small")
    assert "dewaxed dumpling" in api_chains(admin_client)


def test_a_cut_off_dictionary_is_no_evidence_and_a_fuller_one_replaces_it(client):
    def offered():
        return client.get("/api/words", {"sides": NEAR_BOARD}).json()["words"]

    before = offered()
    assert "may be cut off" in import_puzzle().notices[0]
    assert offered() == before
    assert api(client)["total"] == 3
    outcome = import_puzzle(dictionary=whole_dictionary(also="unwaxed dimpling awaxed"))
    assert str(outcome) == "1 imported, 0 already there, 0 refused."
    assert outcome.notices == []
    assert "dewaxed" in set(before) - set(offered())
    assert "awaxed dumpling" in api_chains(client)
    assert Puzzle.objects.get().total == api(client)["total"] > 3
    assert str(import_puzzle()) == "0 imported, 1 already there, 0 refused."
    assert "awaxed" in Evidence.objects.get().words


def test_two_whole_dictionaries_that_differ_are_a_conflict():
    import_puzzle(dictionary=whole_dictionary(also="awaxed"), ourSolution=None)
    other = import_puzzle(dictionary=whole_dictionary(also="dewaxed unwaxed"), ourSolution=None)
    assert "Only the stored one has AWAXED" in other.failures[0]


def test_the_command_reads_folders_zips_and_saved_pages_and_goes_on_past_a_bad_file(
    tmp_path, capsys
):
    page = b'<html><script>window.gameData = %s;</script><script>f({"a": 1})</script>' % game_json()
    (tmp_path / "old").mkdir()
    (tmp_path / "old/page.html").write_bytes(page.decode().encode("utf-16"))
    (tmp_path / "more.zip").write_bytes(zipped({"bad.json": b"{", "good.json": SECOND}))
    (tmp_path / ".DS_Store").write_bytes(b"\0")
    with pytest.raises(CommandError, match="refused"):
        command("import_puzzles", tmp_path, tmp_path / "absent.json")
    errors = capsys.readouterr().err
    assert "more.zip: bad.json: The JSON is damaged" in errors
    assert "absent.json: The file cannot be read" in errors
    assert "DS_Store" not in errors
    assert "100%" not in errors
    assert Puzzle.objects.official().count() == 2


def test_the_admin_takes_several_files_and_names_the_bad_one(admin_client):
    files = {"a.json": game_json(), "b.zip": zipped({"b.json": SECOND}), "<c>.txt": b"hello"}
    uploads = [SimpleUploadedFile(name, data) for name, data in files.items()]
    page = text_of(admin_client.post("/admin/puzzles/puzzle/add/", {"uploads": uploads}))
    assert "2 imported, 0 already there, 1 refused" in page
    assert "<c>.txt: It is neither" in page


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    finished = threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(404 if self.path == "/absent" else 200)
            if self.path == "/cut":
                self.send_header("Content-Length", len(game_json()) + 100)
            self.end_headers()
            while self.path == "/slow" and not finished.wait(0.05):
                self.wfile.write(b" ")
            self.wfile.write(b" " * 3000 if self.path == "/large" else game_json())

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as http:
        threading.Thread(target=http.serve_forever, args=[0.01]).start()
        yield f"http://127.0.0.1:{http.server_port}"
        finished.set()
        http.shutdown()


def test_the_command_takes_an_address(server):
    assert "1 imported" in command("import_puzzles", f"{server}/today")


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("absent", "404"),
        ("slow", "timed out"),
        ("large", "over the limit"),
        ("cut", "cut short, 100 bytes"),
    ],
)
def test_a_download_that_is_not_whole_imports_nothing(server, monkeypatch, capsys, path, cause):
    monkeypatch.setattr("solver.readers.files.MAX_PACKED_BYTES", 2000)
    if path == "slow":
        monkeypatch.setattr("puzzles.official.downloads.TIMEOUT_SECONDS", 0.3)
    with pytest.raises(CommandError):
        command("import_puzzles", f"{server}/{path}")
    assert cause in capsys.readouterr().err.rpartition(f"{server}/{path}: ")[2]
    assert not Puzzle.objects.exists()


def test_accuracy_is_measured_on_the_latest_puzzles_without_storing_any(tmp_path):
    unusual = {"dictionary": whole_dictionary(also="unwaxed dimpling", but="waxed dumpling")}
    (tmp_path / "a.json").write_bytes(game_json(**unusual))
    (tmp_path / "b.json").write_bytes(game_json(**unusual, printDate="2025-03-11"))
    lines = command("accuracy", tmp_path, "--last", "1").splitlines()
    assert [line[-1] for line in lines if line.startswith("  ")] == list("000111")
    alone = next(line for line in lines if line.startswith("- The built-in list alone"))
    assert "is the editor's on 0, has a rare or unlisted word on 0, is accepted on 0" in alone
    assert "may be rejected on 0" in alone
    assert "- tier uncommon: 0.0% of" in "".join(lines)
    assert not Puzzle.objects.exists()


def test_many_batches_of_puzzles_are_indexed_once(tmp_path, monkeypatch):
    monkeypatch.setattr("puzzles.official.importing.BATCH_SIZE", 1)
    for day, board in enumerate(("mna-leu-xdw-pig", "mna-leu-xdw-pir", "mna-leu-xdw-pis"), 1):
        puzzle = game_json(
            sides=board, printDate=f"2025-03-0{day}", dictionary=["WAX"], ourSolution=None
        )
        (tmp_path / f"{day}.json").write_bytes(puzzle)
    with CaptureQueriesContext(connection) as queries:
        assert "3 imported" in command("import_puzzles", tmp_path)
    assert (
        sum(q["sql"].startswith('UPDATE "solver_wordlist" SET "published"') for q in queries) == 1
    )


def test_dictionaries_are_judged_before_other_writers_have_to_wait(words, monkeypatch):
    depths = []
    monkeypatch.setattr(
        "puzzles.official.importing.is_whole_dictionary",
        lambda *_: depths.append(len(connection.atomic_blocks)),
    )
    import_puzzle()
    assert depths == [len(connection.atomic_blocks)]


EDITORS = ["DEWAXED", "DUMPLING"]


@pytest.mark.parametrize("uses_evidence", [True, False])
def test_the_editors_words_are_safe_on_their_board_without_a_dictionary(client, uses_evidence):
    make_list("small", {"dewaxed": Tier.RARE, "dumpling": Tier.COMMON}, uses_evidence=uses_evidence)
    import_puzzle(dictionary=None, ourSolution=None)
    assert "may be rejected" in text_of(client.get(PAGE))
    import_puzzle(dictionary=None, ourSolution=EDITORS)
    for page in ("", "?order=shortest", "all/", "words/", "play/?hints=next"):
        assert "may be rejected" not in text_of(client.get(PAGE + page))
    assert client.get(PAGE).context["result"].safe_total == 1
    assert api(client)["answers"][0]["familiarity"] == "rare"
    assert "DEWAXED DUMPLING  (15 letters, safe, little known)" in command("solve", BOARD)


def test_the_editors_words_are_evidence_until_their_puzzle_is_deleted(client, words):
    def tier_elsewhere():
        answers = api(client, "mna-leu-xdp-wig", word="dewaxed")["answers"]
        return answers[0]["tier"]

    import_puzzle(dictionary=None, ourSolution=EDITORS)
    assert tier_elsewhere() == "common"
    assert describe_evidence(["dewaxed"]) == {"dewaxed": "Accepted, in 1 official puzzle."}
    import_puzzle(dictionary=whole_dictionary(also="dewaxed"), ourSolution=EDITORS)
    assert describe_evidence(["dewaxed"]) == {"dewaxed": "Accepted, in 1 official puzzle."}
    Puzzle.objects.all().delete()
    catch_up()
    assert tier_elsewhere() == "rare"


def test_a_ruling_outranks_the_editor(client, words):
    Ruling.objects.create(word="dewaxed", verdict="blocked")
    import_puzzle(dictionary=None, ourSolution=EDITORS)
    assert "DEWAXED" not in client.get(PAGE).text


@pytest.mark.parametrize(
    "text",
    [
        '{"2021-02-01": {"sides": "vyq fig ote xlu", "sol": ["foxglove", "equity"], "note": ""},'
        ' "2021-02-02": {"board": "cia odb nel sry", "sol": ["considerably"]}}',
        "date,sides,sol,note\n2021-02-01,vyq fig ote xlu,foxglove equity,\n"
        "2021-02-02,cia odb nel sry,considerably,",
    ],
)
def test_a_key_or_a_column_that_was_not_read_is_named_once(text):
    (notice,) = import_files([File("days", text.encode)]).notices
    assert "Nothing was read from “sol”, here" in notice
    assert Puzzle.objects.count() == 2


def test_a_puzzle_that_lacks_nothing_is_not_told_of_its_other_keys():
    assert import_puzzle(dictionary=whole_dictionary(also="unwaxed dimpling")).notices == []


def test_an_official_board_of_another_shape_is_pointed_out():
    outcome = import_puzzle(sides=["MNA", "LEU", "XDW", "PI"], dictionary=None, ourSolution=None)
    assert "but PI has 2. Check its sides." in outcome.notices[-1]
