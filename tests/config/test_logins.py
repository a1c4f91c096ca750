"""Guesses at a password are bounded, and the account's owner still gets in."""

from datetime import timedelta
from ipaddress import ip_network

import pytest
from axes.models import AccessAttempt
from django.contrib.auth.models import User
from django.db.models import F
from django.test import Client

from tests.support import command, text_of


def test_logins_are_locked_after_five_failures_until_the_lock_expires(client, admin_user):
    def log_in(password, after_minutes=0):
        AccessAttempt.objects.update(
            attempt_time=F("attempt_time") - timedelta(minutes=after_minutes)
        )
        return client.post("/admin/login/", {"username": "admin", "password": password})

    for _ in range(5):
        log_in("wrong")
    locked = log_in("password", after_minutes=14)
    assert "locked for 15 minutes. If the failures were not yours, use a browser" in text_of(locked)
    assert locked["Retry-After"] == "900"
    assert log_in("password", after_minutes=2).url == "/admin/"


def log_in(client, password, address, forwarded=None, username="admin"):
    fields = {"username": username, "password": password}
    headers = {"X-Forwarded-For": forwarded} if forwarded else {}
    return client.post("/admin/login/", fields, REMOTE_ADDR=address, headers=headers).status_code


@pytest.mark.parametrize("proxy", ["127.0.0.1", "172.17.0.1", ""])
def test_behind_a_proxy_a_stranger_is_locked_out_and_staff_get_in(client, admin_user, proxy):
    for _ in range(30):
        log_in(client, "wrong", proxy, "192.0.2.1")
    assert log_in(client, "password", proxy, "192.0.2.1") == 429
    assert log_in(client, "password", proxy, "192.0.2.2") == 302


@pytest.mark.parametrize("proxy", ["127.0.0.1", ""])
def test_a_proxy_that_names_no_client_costs_only_the_account_that_is_tried(
    client, admin_user, proxy
):
    assert [log_in(client, "wrong", proxy, username="root") for _ in range(6)][-1] == 429
    assert log_in(client, "password", proxy) == 302


def test_the_lock_out_counts_a_whole_ipv6_network(client, admin_user):
    for number in range(5):
        log_in(client, "wrong", f"2001:db8::{number}")
    assert log_in(client, "password", "2001:db8::99") == 429
    assert log_in(client, "password", "2001:db8:0:1::") == 302


def test_a_good_login_resets_the_count(admin_user):
    passwords = [*["wrong"] * 4, "password"] * 2
    assert [log_in(Client(), each, "192.0.2.1") for each in passwords] == [
        200,
        200,
        200,
        200,
        302,
    ] * 2


def attack(count=30):
    for number in range(count):
        log_in(Client(), "wrong", "10.0.0.5", f"192.0.2.{number}")


@pytest.mark.parametrize("proxies", [[], [ip_network("10.0.0.5")]])
def test_strangers_share_one_limit_whether_their_addresses_are_forged_or_real(
    client, admin_user, settings, proxies
):
    settings.TRUSTED_PROXIES = proxies
    attack()
    assert log_in(client, "password", "198.51.100.7") == 429


def test_the_owners_browser_gets_in_though_a_stranger_forges_even_its_address(client, admin_user):
    log_in(client, "password", "10.0.0.9")
    client.post("/admin/logout/")
    for _ in range(10):
        log_in(Client(), "wrong", "10.0.0.5", "10.0.0.9")
    attack()
    assert log_in(Client(), "password", "10.0.0.9") == 429
    assert log_in(client, "wrong", "10.0.0.9") == 200
    assert log_in(client, "password", "10.0.0.9") == 302
    assert log_in(Client(), "password", "10.0.0.5", "192.0.2.99") == 429  # that freed nobody else


def test_another_browser_gets_in_from_an_address_that_the_owner_has_used(admin_user):
    log_in(Client(), "password", "10.0.0.9")
    attack()
    assert log_in(Client(), "password", "10.0.0.9") == 302


def test_a_known_browser_has_five_guesses_whatever_address_it_claims(client, admin_user):
    log_in(client, "password", "10.0.0.9")
    client.post("/admin/logout/")
    for number in range(5):
        log_in(client, "wrong", "10.0.0.9", f"192.0.2.{number}")
    assert log_in(client, "password", "10.0.0.9", "192.0.2.99") == 429
    page = text_of(client.post("/admin/login/", {"username": "admin", "password": "password"}))
    assert "from this browser are locked" in page
    assert "use a browser" not in page


def test_a_browser_is_known_only_to_the_account_that_it_was_logged_in_to(client, admin_user):
    User.objects.create_user("pupil", password="password", is_staff=True)
    assert log_in(client, "password", "10.0.0.9", username="pupil") == 302
    client.post("/admin/logout/")
    attack()
    assert log_in(client, "password", "10.0.0.9") == 429


def test_the_command_lifts_the_lock(client, admin_user):
    attack()
    command("axes_reset")
    assert log_in(client, "password", "10.0.0.9") == 302
