import socket
import ssl
import threading
from datetime import date, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from string import ascii_lowercase

import pytest
import trustme
from django.utils import timezone

from puzzles import gameday
from puzzles.models import Feed, FeedDay, Puzzle
from solver import lexicons
from tests.support import BOARD, catch_up, game_json, game_page, import_bare, import_puzzle, text_of

pytestmark = pytest.mark.usefixtures("words")


def puzzle_of(day):
    sides = f"ab cd e{ascii_lowercase[6 + int(day[-2:]) % 20]}"
    return game_json(sides=sides, printDate=day, dictionary=None, ourSolution=None)


class Source(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        day = self.path.split("/")[-1] or str(gameday.today())
        server.asked.append(day)
        server.path = self.path
        status, body = server.reply(day)
        if body is None:
            server.finished.wait()
            return
        self.send_response(status)
        if server.retry_after:
            self.send_header("Retry-After", server.retry_after)
        self.end_headers()
        self.wfile.write(body)


@pytest.fixture
def scheme():
    return "http"


@pytest.fixture
def source(monkeypatch, settings, set_clock, scheme, tmp_path):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr("puzzles.official.downloads.TIMEOUT_SECONDS", 1)
    monkeypatch.setattr("puzzles.official.feed.SECONDS_BETWEEN_REQUESTS", 0)
    set_clock("2025-03-10T07:00Z")
    with ThreadingHTTPServer(("127.0.0.1", 0), Source) as server:
        server.asked, server.finished, server.retry_after = [], threading.Event(), ""
        server.reply = lambda day: (200, puzzle_of(day))
        if scheme == "https":
            authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            authority.issue_cert("127.0.0.1").configure_cert(context)
            authority.cert_pem.write_to_path(tmp_path / "authority.pem")
            server.socket = context.wrap_socket(server.socket, server_side=True)
        settings.PUZZLE_FEED = f"{scheme}://127.0.0.1:{server.server_port}/secret/{{date}}"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.finished.set()
        server.shutdown()


@pytest.fixture
def since(settings):
    def set_to(day):
        settings.PUZZLE_FEED_SINCE = date(2025, 3, day)

    return set_to


def days():
    return [puzzle.day.day for puzzle in Puzzle.objects.official()]


@pytest.mark.parametrize("has_date", [True, False])
@pytest.mark.parametrize(
    ("eve", "before", "release"),
    [
        ("2025-03-08T12:00Z", "2025-03-09T06:59Z", "2025-03-09T07:00Z"),
        ("2025-11-01T12:00Z", "2025-11-02T07:59Z", "2025-11-02T08:00Z"),
    ],
)
def test_it_fetches_once_a_day_at_three_when_the_clocks_change_too(
    source, settings, set_clock, eve, before, release, has_date
):
    if not has_date:
        settings.PUZZLE_FEED = settings.PUZZLE_FEED.removesuffix("{date}")
    for moment in (eve, before, release, release):
        set_clock(moment)
        catch_up()
    assert source.asked == [eve[:10], release[:10]]
    assert len(days()) == 2


def test_it_fills_the_archive_from_today_back_and_asks_for_a_gap_once(
    admin_client, source, set_clock, since
):
    since(5)
    import_puzzle(printDate="2025-03-07")
    source.reply = lambda day: (404 if day == "2025-03-09" else 200, puzzle_of(day))
    catch_up()
    set_clock("2025-03-12T12:00Z")
    catch_up()
    assert [int(day[-2:]) for day in source.asked] == [10, 9, 8, 6, 5, 12, 11]
    assert days() == [12, 11, 10, 8, 7, 6, 5]
    page = text_of(admin_client.get("/admin/"))
    assert "has 8 days since 2025-03-05: 7 done, 1 missing." in page


def test_without_a_first_day_it_catches_up_only_since_it_was_set(source, set_clock):
    import_bare("ab-cd", "2025-01-01")
    catch_up()
    set_clock("2025-03-12T12:00Z")
    catch_up()
    assert source.asked == ["2025-03-10", "2025-03-12", "2025-03-11"]


def test_a_round_is_one_index_build_and_each_request_is_followed_by_a_pause(
    source, since, monkeypatch, words
):
    def reply(day):
        last = ascii_lowercase[6 + int(day[-2:])]
        return 200, game_json(
            sides=f"ab cd e{last}", printDate=day, dictionary=["ace"], ourSolution=None
        )

    def pause(seconds):
        catch_up()  # another worker, which must not publish meanwhile
        events.append(Puzzle.objects.count())

    words.uses_evidence, source.reply, events = True, reply, source.asked
    words.save()
    lexicons.publish_changes()
    since(3)
    build = lexicons._index_list
    monkeypatch.setattr(lexicons, "_index_list", lambda each: events.append("build") or build(each))
    monkeypatch.setattr("puzzles.official.feed.time.sleep", pause)
    monkeypatch.setattr("puzzles.official.feed.DAYS_IN_A_ROUND", 5)
    for _ in range(3):
        catch_up()
    stored_by_each_pause = [event for event in events if not str(event).startswith("2025")]
    assert stored_by_each_pause == [1, 2, 3, 4, 5, "build", 6, 7, 8, "build"]


@pytest.mark.parametrize("status", [401, 403])
def test_a_refusal_stops_it_until_staff_say_so(admin_client, source, set_clock, since, status):
    since(6)
    source.reply = lambda day: (status if day == "2025-03-08" else 200, puzzle_of(day))
    catch_up()
    set_clock("2025-03-12T12:00Z")
    catch_up()
    assert len(source.asked) == 3
    assert days() == [10, 9]
    page = admin_client.get("/admin/").text
    assert f"has stopped. For 2025-03-08: The download failed: HTTP Error {status}" in page
    assert "Try the feed again" in page
    source.reply = lambda day: (200, puzzle_of(day))
    admin_client.post("/admin/puzzles/puzzle/feed/")
    catch_up()
    assert days() == [12, 11, 10, 9, 8, 7, 6]
    assert "Try the feed again" not in admin_client.get("/admin/").text


def test_a_day_that_another_file_only_mentions_is_still_asked_for(source, since):
    since(9)
    source.reply = lambda day: (200, game_json(yesterdaysSides=["TIA", "HRL", "GEC", "MWP"]))
    catch_up()
    assert source.asked == ["2025-03-10", "2025-03-09"]
    assert days() == [10, 9]


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ((404, b""), "404: Not Found"),
        ((200, None), "timed out"),
        ((200, puzzle_of("2025-03-09")), "It sent the puzzle of another day"),
        ((200, b"<html><form>Log in</form>"), "neither the game's JSON nor"),
    ],
    ids=["lacks it", "hangs", "yesterday's", "login page"],
)
def test_staff_see_the_cause_of_a_failure_and_then_the_success(
    admin_client, source, set_clock, reply, cause
):
    source.reply = lambda day: reply
    catch_up()
    page = text_of(admin_client.get("/admin/"))
    assert cause in page
    assert "secret" not in page
    assert 10 not in days()
    source.reply = lambda day: (200, puzzle_of(day))
    set_clock("2025-03-10T07:01Z")
    catch_up()
    assert "last success was on 2025-03-10 at 03:01 EDT" in admin_client.get("/admin/").text
    assert "failed" not in admin_client.get("/admin/").text


@pytest.mark.parametrize(("status", "kind"), [(200, "official"), (404, "daily")])
def test_a_daily_board_is_stored_only_if_the_feed_fails(source, settings, status, kind):
    settings.DAILY_BOARD = True
    source.reply = lambda day: (status, puzzle_of(day))
    catch_up()
    assert Puzzle.objects.get().kind == kind


def test_today_is_tried_less_and_less_often_up_to_an_hour(settings, set_clock, monkeypatch):
    monkeypatch.setattr("puzzles.official.feed.SECONDS_BETWEEN_REQUESTS", 0)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))  # ours, and not listening
        settings.PUZZLE_FEED = f"http://127.0.0.1:{closed.getsockname()[1]}/"
        set_clock("2025-03-10T07:00Z")
        waits = []
        for _ in range(8):
            catch_up()
            catch_up()
            due_at = FeedDay.objects.get().due_at
            waits.append((due_at - timezone.now()) / timedelta(minutes=1))
            set_clock(due_at.isoformat())
    assert waits == [1, 2, 4, 8, 16, 32, 60, 60]


def test_while_one_machine_fetches_no_other_does(source, monkeypatch):
    def fetch(address):
        source.asked.append(address)
        catch_up()  # the other machine
        return puzzle_of("2025-03-10")

    monkeypatch.setattr("puzzles.official.feed.fetch", fetch)
    catch_up()
    assert len(source.asked) == 1
    assert days() == [10]


def test_an_old_gap_does_not_put_off_todays_retry(source, set_clock, since):
    since(8)
    source.reply = lambda day: (200 if day == "2025-03-10" else 400, puzzle_of(day))
    catch_up()
    for hour in range(8, 32):
        set_clock(f"2025-03-{10 + hour // 24}T{hour % 24:02}:00Z")
        catch_up()
    source.reply, source.asked = lambda day: (200, puzzle_of(day)), []
    set_clock("2025-03-11T07:01Z")
    catch_up()
    assert source.asked[0] == "2025-03-11"
    assert days()[0] == 11


@pytest.mark.parametrize("bad_day", [10, 9])
def test_a_day_that_fails_holds_up_no_other(source, since, bad_day):
    since(7)
    source.reply = lambda day: (500 if int(day[-2:]) == bad_day else 200, puzzle_of(day))
    catch_up()
    assert days() == [day for day in (10, 9, 8, 7) if day != bad_day]


@pytest.mark.parametrize("retry_after", ["1800", "Mon, 10 Mar 2025 07:30:00 GMT"])
@pytest.mark.parametrize("status", [429, 503])
def test_it_waits_as_long_as_the_server_asks(source, set_clock, since, status, retry_after):
    since(8)
    source.reply, source.retry_after = lambda day: (status, b""), retry_after
    for moment, requests in {"07:00": 1, "07:29": 1, "07:30": 2}.items():
        set_clock(f"2025-03-10T{moment}Z")
        catch_up()
        assert source.asked[:2] == ["2025-03-10"] * requests


@pytest.mark.parametrize("scheme", ["https"])
def test_over_https_the_certificate_must_be_trusted(source, set_clock, monkeypatch, tmp_path):
    catch_up()
    assert "CERTIFICATE_VERIFY_FAILED" in Feed.objects.get().cause
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    set_clock("2025-03-10T07:01Z")
    catch_up()
    assert days() == [10]


def test_the_admin_knows_of_another_days_puzzle_and_of_what_staff_import(admin_client, source):
    source.reply = lambda day: (200, puzzle_of("2025-03-09"))
    catch_up()
    page = admin_client.get("/admin/").text
    assert "failed for 2025-03-10" in page
    import_puzzle()
    assert "failed" not in admin_client.get("/admin/").text


def test_the_system_is_never_asked_for_its_proxies(source, monkeypatch):
    monkeypatch.delattr("urllib.request.getproxies")
    catch_up()
    assert days() == [10]


@pytest.mark.parametrize("status", [429, 503])
def test_a_busy_server_gets_one_request_a_minute_at_most(source, set_clock, since, status):
    since(1)
    source.reply = lambda day: (status, b"")
    for moment, requests in {"07:00:00": 1, "07:00:59": 1, "07:01:00": 2}.items():
        set_clock(f"2025-03-10T{moment}Z")
        catch_up()
        assert len(source.asked) == requests


@pytest.mark.parametrize("deleted", ["2025-03-10", "2025-03-08"])
def test_a_day_that_staff_delete_is_fetched_again(source, since, deleted):
    since(8)
    catch_up()
    Puzzle.objects.get(day=deleted).delete()
    catch_up()
    assert source.asked[3:] == [deleted]
    assert days() == [10, 9, 8]


@pytest.mark.parametrize("dictionary", [["WAXED", "DUMPLING"], None])
def test_it_asks_once_for_a_fuller_copy_of_what_staff_typed(source, dictionary):
    import_bare(BOARD, "2025-03-10")
    source.reply = lambda day: (200, game_json(dictionary=dictionary, ourSolution=None, par=None))
    catch_up()
    catch_up()
    assert len(source.asked) == 1
    assert bool(Puzzle.objects.get().evidence) == bool(dictionary)


def test_it_reads_a_stand_in_for_the_games_page(source, settings):
    settings.PUZZLE_FEED = settings.PUZZLE_FEED.removesuffix("{date}")
    source.reply = lambda day: (200, game_page().encode())
    catch_up()
    assert "unwaxed" in Puzzle.objects.get().evidence.words


def test_an_address_may_have_any_letters(source, settings, monkeypatch):
    monkeypatch.setenv("http_proxy", f"http://127.0.0.1:{source.server_port}")
    settings.PUZZLE_FEED = "http://rätsel.test/загадки/a%20b/{date}"
    catch_up()
    folder = "%D0%B7%D0%B0%D0%B3%D0%B0%D0%B4%D0%BA%D0%B8"
    assert source.path == f"http://xn--rtsel-gra.test/{folder}/a%20b/2025-03-10"
    assert days() == [10]
