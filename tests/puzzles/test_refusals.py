"""Every public route, with its usual parameters, meets every kind of refusal."""

from datetime import timedelta
from threading import Semaphore

import pytest
from django.db import OperationalError, connection, transaction
from django.utils import timezone

from config import urls as site_urls
from puzzles import search_jobs, urls
from puzzles.models import Allowance
from puzzles.sheet_links import TOKEN_FIELDS, token_of
from solver.engine.board import Board
from tests.support import BOARD, PAGE, forget, import_bare, link_to

SET = token_of(
    dict.fromkeys(TOKEN_FIELDS, "") | {"seed": "1", "vocabulary": "waxed\ndumpling"},
    {Board.from_slug(BOARD): ("waxed", "dumpling")},
)
# For each route, the requests that need a search. A pair is a POST.
SEARCHES = {
    "": [("/", {"sides": BOARD}), ("/", {"sides": BOARD, "played": "waxed", "hints": 1})],
    "puzzles/<str:sides>/": [
        PAGE,
        f"{PAGE}?played=waxed&exclude=dimpling&order=shortest",
        f"{PAGE}?word=waxed&more=1&page=2&safe=1&show=waxed,dumpling",
        f"{PAGE}?played=waxed,dumpling",
    ],
    "puzzles/<str:sides>/all/": [f"{PAGE}all/", f"{PAGE}all/?safe=1&word=waxed"],
    "puzzles/<str:sides>/all.txt": [f"{PAGE}all.txt"],
    "puzzles/<str:sides>/play/": [
        f"{PAGE}play/?{query}{part}"
        for part in ("", "&part=1")
        for query in (
            "hints=next",
            "played=waxed&hints=next",
            "hints=grid",
            "kept=1.0:lengths&hints=tile1",
            "check=waxed",
            "solved=9f3c",
            "played=waxed,dumpling",
        )
    ],
    "make/": ["/make/?words=waxed,dumpling", ("/make/", {"vocabulary": "waxed\ndumpling"})],
    "make/<slug:token>/": [f"/make/{SET}/{query}" for query in ("", "?swap=1", "?another=1")],
    "api/solve": [f"/api/solve?sides={BOARD}", f"/api/solve?sides={BOARD}&played=waxed&more=1"],
    "api/make": ["/api/make?words=waxed,dumpling"],
}
# And those that need none.
OTHERS = {
    "": ["/", "/?sides=mna"],
    "sketch/": ["/sketch/?sides=mna"],
    "puzzles/<str:sides>/play/": [f"{PAGE}play/", f"{PAGE}play/?played=waxed"],
    "puzzles/<str:sides>/words/": [f"{PAGE}words/", f"{PAGE}words/?starts=w&define=wax"],
    "puzzles/<str:sides>/reject/": [(f"{PAGE}reject/?page=2", {"rejected": "waxed"})],
    "archive/": ["/archive/", "/archive/?q=tia&sort=hardest"],
    "archive/<int:year>/<int:month>/": ["/archive/2025/3/"],
    "archive/<int:year>/<int:month>/<int:day>/": ["/archive/2025/3/10/"],
    "make/": ["/make/"],
    "api/puzzle": ["/api/puzzle?date=2025-03-10"],
    "api/words": [f"/api/words?sides={BOARD}"],
    "api/archive": ["/api/archive", "/api/archive?limit=1000"],
    "api/define": ["/api/define?word=wax"],
    "admin/": ["/admin/", ("/admin/login/", {"username": "admin", "password": "wrong"})],
    **{
        route: [f"/{route}"]
        for route in (
            *("rules/", "play/", "history/", "offline/", "credits/", "healthz"),
            *("manifest.json", "service-worker.js", "today/", "robots.txt", "sitemap.xml"),
            *("archive/download.csv", "archive/records/", "archive/calendar/"),
        )
    },
}


def every(requests):
    return [request for of_a_route in requests.values() for request in of_a_route]


@pytest.fixture
def send(client, words, settings):
    import_bare("tia-hrl-gec-mwp", "2025-03-10")
    forget()
    settings.RATE_LIMIT, client.raise_request_exception = 60, False
    return lambda request: (
        client.get(request) if isinstance(request, str) else client.post(*request)
    )


@pytest.fixture
def rate(monkeypatch):
    monkeypatch.setattr("puzzles.rate_limits._key", lambda request, rate, item="": item or "spent")
    Allowance.objects.create(key="spent", used=60, renews_at=timezone.now() + timedelta(hours=1))
    return 429, "Try again in"


@pytest.fixture
def budget(settings):
    settings.SEARCH_BUDGET = 10
    return 422, "needs more work"


@pytest.fixture
def busy(monkeypatch):
    monkeypatch.setattr(search_jobs, "COSTLY_UNITS", 10)
    monkeypatch.setattr(search_jobs, "BRIEF_WAIT_SECONDS", 0)
    monkeypatch.setattr(search_jobs, "_places_in_line", Semaphore(0))
    with search_jobs._costly_turn:
        yield 503, "busy with other long searches"


def test_every_route_is_tried():
    routes = {str(each.pattern) for each in (*urls.urlpatterns, *site_urls.urlpatterns)}
    assert routes == {*SEARCHES, *OTHERS}


@pytest.mark.parametrize("refusal", ["rate", "budget", "busy"])
def test_a_search_that_is_refused_says_why_and_other_pages_go_on(send, request, refusal):
    status, cause = request.getfixturevalue(refusal)
    for asked in every(SEARCHES):
        response = send(asked)
        assert response.status_code == status, asked
        assert cause in response.text, asked
        assert response.has_header("Retry-After") == (refusal != "budget"), asked
    for asked in every(OTHERS):
        assert send(asked).status_code in (200, 302, status), asked


def test_a_refused_hint_leaves_the_hints_that_were_taken(send, rate):
    page = send(f"{PAGE}play/?kept=1.0:lengths&hints=tile1&part=1")
    assert 'data-kept="1.0:lengths"' in page.text
    assert "hints=tile1" in link_to(page, "Try again")
    assert 'value="gawp"' in send(f"{PAGE}play/?check=gawp").text


def test_while_the_database_is_down_every_page_works_or_says_so(send):
    def refuse(*arguments):
        raise OperationalError("connection refused")

    for asked in every(SEARCHES) + every(OTHERS):
        with connection.execute_wrapper(refuse):
            response = send(asked)
        assert response.status_code in (200, 302, 503), asked
        assert response.status_code == 503 or asked in every(OTHERS), asked


def test_a_rate_whose_transaction_cannot_begin_costs_no_page(send, monkeypatch, caplog):
    class Locked(transaction.Atomic):
        def __enter__(self):
            raise OperationalError("database is locked")

    monkeypatch.setattr(transaction, "Atomic", Locked)
    for asked in every(SEARCHES):
        assert send(asked).status_code in (200, 302), asked
    assert "Could not count a request: database is locked" in caplog.text
