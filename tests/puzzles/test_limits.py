import ipaddress

import pytest

from puzzles.models import Allowance, Puzzle, Report, Solution
from tests.support import BOARD, PAGE, make_list

pytestmark = pytest.mark.usefixtures("words")
API = f"/api/solve?sides={BOARD}"


@pytest.fixture
def two_a_minute(settings, set_clock):
    settings.RATE_LIMIT = 2
    set_clock("2025-01-01T12:00:00Z")


def statuses(client, count, **request):
    return [client.get(API, **request).status_code for _ in range(count)]


def test_a_search_past_its_budget_says_so_and_is_not_cached(client, settings):
    settings.SEARCH_BUDGET = 10
    assert client.post("/", {"sides": BOARD}).status_code == 422
    assert not Puzzle.objects.exists()
    settings.SEARCH_BUDGET = 10**9
    client.post("/", {"sides": BOARD})
    Solution.objects.all().delete()
    settings.SEARCH_BUDGET = 10
    for response in (client.get(PAGE), client.get(API)):
        assert (response.status_code, "was stopped" in response.text) == (422, True)
    assert "Open the puzzle to solve it" in client.get("/archive/").text
    assert not Solution.objects.exists()


@pytest.mark.usefixtures("two_a_minute")
def test_fresh_solves_are_limited_for_each_client_until_the_minute_is_over(client, set_clock):
    assert statuses(client, 3) == [200, 200, 429]
    refused = client.get(API)
    assert (refused["Retry-After"], list(refused.json())) == ("60", ["error"])
    assert statuses(client, 1, REMOTE_ADDR="192.0.2.1") == [200]
    set_clock("2025-01-01T12:01:00Z")
    assert statuses(client, 3) == [200, 200, 429]
    assert Allowance.objects.count() == 1


@pytest.mark.usefixtures("two_a_minute")
def test_cached_answers_are_free(client):
    client.post("/", {"sides": BOARD})
    assert statuses(client, 4) == [200] * 4
    make_list("small", "waxed dumpling")
    assert statuses(client, 4) == [200] * 4


@pytest.mark.usefixtures("two_a_minute")
def test_submissions_and_reports_have_limits_of_their_own(client):
    pages = [client.post("/", {"sides": BOARD}) for _ in range(3)]
    reports = [client.post(f"{PAGE}refuse/", {"refused": "waxed"}) for _ in range(3)]
    assert [response.status_code for response in pages + reports] == [302, 302, 429] * 2
    assert f'value="{BOARD}"' in pages[2].text
    assert Report.objects.get().count == 2


@pytest.mark.usefixtures("two_a_minute")
@pytest.mark.parametrize(
    ("trusted", "forwarded", "last_status"),
    [
        ([], "192.0.2.{}", 429),
        (["127.0.0.0/8"], "192.0.2.{}", 200),
        (["127.0.0.0/8"], "192.0.2.{}, 198.51.100.1", 429),
        (["127.0.0.0/8"], "2001:db8::{}", 429),
        (["127.0.0.0/8"], "nonsense {}", 429),
    ],
)
def test_only_a_trusted_proxy_says_who_the_client_is(
    client, settings, trusted, forwarded, last_status
):
    settings.TRUSTED_PROXIES = [ipaddress.ip_network(network) for network in trusted]
    for number in range(3):
        response = client.get(API, headers={"X-Forwarded-For": forwarded.format(number)})
    assert response.status_code == last_status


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
    assert (response.status_code, cause in response.text) == (400, True)


def test_a_large_request_is_refused_from_its_headers(client, admin_client):
    assert "64 KB at most" in client.post("/", {"sides": "a" * 70_000}).text
    response = admin_client.post("/admin/solver/wordlist/add/", CONTENT_LENGTH=str(65 << 20))
    assert (response.status_code, "64 MB at most" in response.text) == (413, True)
