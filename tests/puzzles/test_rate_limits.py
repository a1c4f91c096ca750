import ipaddress
import itertools

import pytest
from django.db import OperationalError, connection

from puzzles.models import Allowance, Puzzle, Report, Solution
from puzzles.optional_writes import ignore_database_errors, impatient_transaction
from solver.models import Ruling
from tests.support import BOARD, PAGE, catch_up, forget, import_puzzle, make_list

pytestmark = pytest.mark.usefixtures("words")
API = f"/api/solve?sides={BOARD}"
OFFSETS = itertools.count(1)


@pytest.fixture
def two_a_minute(settings, set_clock):
    settings.RATE_LIMIT = 2
    set_clock("2025-01-01T12:00:00Z")


def fresh():
    return f"{API}&offset={next(OFFSETS)}"


def statuses(client, count, **request):
    return [client.get(fresh(), **request).status_code for _ in range(count)]


def test_a_search_past_its_budget_says_so_and_is_not_cached(client, settings):
    settings.SEARCH_BUDGET = 10
    assert client.post("/", {"sides": BOARD}).status_code == 422
    assert not Puzzle.objects.exists()
    settings.SEARCH_BUDGET = 10**9
    client.post("/", {"sides": BOARD})
    Solution.objects.all().delete()
    settings.SEARCH_BUDGET = 10
    for response in (client.get(PAGE), client.get(API)):
        assert response.status_code == 422
        assert "was stopped" in response.text
    assert 'aria-label="Order"' in client.get(PAGE).text
    assert not Solution.objects.exists()


@pytest.mark.usefixtures("two_a_minute")
def test_fresh_solves_are_limited_for_each_client_until_the_minute_is_over(client, set_clock):
    assert statuses(client, 3) == [200, 200, 429]
    refused = client.get(fresh())
    assert refused["Retry-After"] == "60"
    assert list(refused.json()) == ["error"]
    assert statuses(client, 1, REMOTE_ADDR="192.0.2.1") == [200]
    set_clock("2025-01-01T12:01:00Z")
    assert statuses(client, 3) == [200, 200, 429]
    catch_up()
    assert Allowance.objects.count() == 3  # this minute's allowance, and two receipts


@pytest.mark.usefixtures("two_a_minute")
def test_stored_answers_and_repeats_are_free_whichever_worker_answers(client):
    client.post("/", {"sides": BOARD})
    paid = fresh()
    assert [client.get(address).status_code for address in (paid, fresh(), fresh())] == [
        200,
        200,
        429,
    ]
    forget()
    assert client.get(PAGE).status_code == client.get(paid).status_code == 200
    page = client.get(PAGE, {"order": "shortest"})
    assert page.status_code == 429
    assert page["Retry-After"] == "60"
    assert 'aria-label="Order"' in page.text


def test_thirty_pupils_at_one_address_take_five_hints_each(client, settings):
    settings.RATE_LIMIT = 60
    make_list("small", " ".join(["dumpling", *("wa" * n + "xed" for n in range(1, 31))]))
    for step, pupil in itertools.product(range(1, 6), range(1, 31)):
        forget()
        page = client.get(f"{PAGE}play/", {"played": "wa" * pupil + "xed", "hints": f"tile{step}"})
        assert page.status_code == 200


@pytest.mark.usefixtures("two_a_minute")
def test_pages_that_only_read_work_on_a_full_disk(client, monkeypatch):
    def full(execute, sql, *args):
        if sql.startswith(("INSERT", "UPDATE", "DELETE")):
            raise OperationalError("database or disk is full")
        return execute(sql, *args)

    def no_room(*args, **kwargs):
        raise OSError(28, "No space left on device")

    import_puzzle()
    make_list("small", "dewaxed dumpling", uses_evidence=False)
    monkeypatch.setattr("tempfile.NamedTemporaryFile", no_room)
    monkeypatch.setattr("tempfile.TemporaryFile", no_room)
    with connection.execute_wrapper(full):
        for address in (
            "/",
            "/archive/",
            "/archive/download.csv",
            f"{PAGE}words/",
            f"{PAGE}play/",
            API,
        ):
            assert client.get(address).status_code == 200
        assert "DEWAXED" in client.get(PAGE, {"list": "small"}).text
        assert "the disk is full" in client.get("/healthz").text


@pytest.mark.usefixtures("two_a_minute")
def test_submissions_and_reports_have_limits_of_their_own(client):
    pages = [client.post("/", {"sides": BOARD}) for _ in range(3)]
    reports = [client.post(f"{PAGE}reject/", {"rejected": w}) for w in ("wax", "gem", "nix")]
    assert [response.status_code for response in pages + reports] == [302, 302, 429] * 2
    assert f'value="{BOARD}"' in pages[2].text
    assert Report.objects.count() == 2


@pytest.mark.usefixtures("two_a_minute")
@pytest.mark.parametrize(
    ("trusted", "forwarded", "last_status"),
    [
        ([], "192.0.2.{}", 200),
        ([], "192.0.2.{}, 10.0.0.1", 429),
        (["10.0.0.1"], "192.0.2.{}", 429),
        (["127.0.0.0/8"], "192.0.2.{}", 200),
        (["127.0.0.0/8"], "192.0.2.{}, 198.51.100.1", 429),
        (["127.0.0.0/8"], "2001:db8::{}", 429),
        (["127.0.0.0/8"], "192.0.2.{}:4711", 200),
        (["127.0.0.0/8"], "192.0.2.1:471{}", 429),
        (["127.0.0.0/8"], "[2001:db8:{}::1]:443", 200),
        (["127.0.0.0/8"], "nonsense {}", 429),
    ],
)
def test_only_a_trusted_proxy_says_who_the_client_is(
    client, settings, trusted, forwarded, last_status
):
    settings.TRUSTED_PROXIES = [ipaddress.ip_network(network) for network in trusted]
    for number in range(3):
        response = client.get(fresh(), headers={"X-Forwarded-For": forwarded.format(number)})
    assert response.status_code == last_status


@pytest.mark.usefixtures("two_a_minute")
def test_a_visitor_from_the_internet_cannot_say_who_the_client_is(client):
    for number in range(3):
        response = client.get(
            fresh(), REMOTE_ADDR="100.0.0.1", HTTP_X_FORWARDED_FOR=f"10.0.0.{number}"
        )
    assert response.status_code == 429


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("page=50000001", "less than or equal to 50000000"),
        ("page=101&more=1", "stop at page 100"),
        ("x=" + "x" * 4000, "4,000 characters at most"),
        ("list=%00", "NUL"),
    ],
)
def test_an_address_past_a_limit_is_refused(client, query, cause):
    response = client.get(f"{PAGE}?{query}")
    assert response.status_code == 400
    assert cause in response.text


def test_a_large_request_is_refused_from_its_headers(client, admin_client):
    assert "64 KB at most" in client.post("/", {"sides": "a" * 70_000}).text
    response = admin_client.post("/admin/solver/wordlist/add/", CONTENT_LENGTH=str(65 << 20))
    assert response.status_code == 413
    assert "64 MB at most" in response.text


@pytest.mark.parametrize("page", ["all.txt", "all/"])
def test_each_repeat_of_a_listing_too_long_to_remember_is_charged(
    client, settings, monkeypatch, page
):
    monkeypatch.setattr("puzzles.solving.MOST_REMEMBERED", 20)
    make_list("small", " ".join(["dumpling", *("wa" * n + "xed" for n in range(1, 31))]))
    client.get(PAGE)
    settings.RATE_LIMIT = 2
    assert [client.get(PAGE + page).status_code for _ in range(3)] == [200, 200, 429]


@pytest.mark.usefixtures("two_a_minute")
def test_a_short_page_of_every_answer_is_remembered(client, no_search):
    client.get(f"{PAGE}all/")
    no_search()
    assert [client.get(f"{PAGE}all/").status_code for _ in range(3)] == [200] * 3


def test_each_view_of_a_made_set_is_charged(client, settings):
    address = client.get("/make/?words=waxed,dumpling").url
    settings.RATE_LIMIT = 2
    assert [client.get(address).status_code for _ in range(3)] == [200, 200, 429]


LISTINGS = [f"{PAGE}words/", f"{PAGE}play/", f"/api/words?sides={BOARD}"]


@pytest.mark.usefixtures("two_a_minute")
@pytest.mark.parametrize("address", LISTINGS)
def test_playable_words_are_free_unless_they_are_very_many(client, monkeypatch, address):
    assert [client.get(address).status_code for _ in range(3)] == [200] * 3
    monkeypatch.setattr("puzzles.solving.MOST_WORDS_AT_HAND", 5)
    responses = [client.get(address) for _ in range(3)]
    assert [response.status_code for response in responses] == [200, 200, 429]
    assert "Try again in 60 seconds" in responses[-1].text


@pytest.mark.parametrize("address", LISTINGS)
def test_a_ruling_that_offers_a_word_makes_no_listing_build_an_index(client, monkeypatch, address):
    client.get(address)
    Ruling.objects.create(word="awaxed", verdict="rare")
    monkeypatch.delattr("solver.engine.lexicon.build_index")
    assert client.get(address).status_code == 200
    assert client.get(LISTINGS[2]).json()["words"][0] == "awaxed"
    assert "awaxed" not in client.get(f"{LISTINGS[2]}&exclude=awaxed").json()["words"]


def test_an_optional_write_waits_two_seconds_and_after_a_failure_not_at_all(db):
    def wait_in_force():
        query = "SELECT setting FROM pg_settings WHERE name = 'lock_timeout'"
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA busy_timeout" if connection.vendor == "sqlite" else query)
            return int(cursor.fetchone()[0])

    waits = []
    for _ in range(2):
        with ignore_database_errors("test"), impatient_transaction():
            waits.append(wait_in_force())
            raise OperationalError("database is locked")
    assert waits == [2000, 1]
    assert wait_in_force() not in waits
