"""Asking what a player on the game's forum meant by `W - D(5), D - G(8)`."""

import pytest

from tests.support import BOARD, PAGE, api, api_chains, command, link_to, text_of

pytestmark = pytest.mark.usefixtures("words")


@pytest.mark.parametrize(
    "pattern",
    [
        *(
            "W - D(5), D - G(8)",
            "w-d(5),d-g(8)",
            " W \u2013 D (5)  D\u2014G ( 8 ). ",
            "W-D(5)D-G(8)",
        ),
        *("W-D 5, D-G 8", "W - D, D - G", "W - D(5)", "w-d", "W-D[5]; D-G"),
    ],
)
def test_a_pattern_or_half_of_one_is_read_however_it_is_spaced(client, pattern):
    assert api_chains(client, word=pattern) == ["waxed dumpling"]


def test_the_page_and_the_command_take_what_share_writes(client):
    pattern = client.get(f"{PAGE}play/", {"played": "unwaxed,dimpling"}).context["notation"]
    assert pattern == "U - D(7), D - G(8)"
    page = client.get(PAGE, {"word": pattern})
    assert f"Only answers with {pattern}." in text_of(page)
    assert page.context["result"].total == 2
    assert client.get(link_to(page, "All 2 at once")).context["result"].total == 2
    assert command("solve", BOARD, "--word", pattern).count("UNWAXED") == 2


@pytest.mark.parametrize("more", ["", "1"])
def test_a_whole_pattern_may_have_more_words_than_the_fewest(client, more):
    assert api_chains(client, word="E-G(7), G-P(4), P-M(4)", more=more) == ["exuding gawp palm"]


@pytest.mark.parametrize(("pattern", "may_be_longer"), [("G-P(4)", True), ("Z-D, D-G", False)])
def test_a_pattern_that_nothing_fits_says_so(client, pattern, may_be_longer):
    page = client.get(PAGE, {"word": pattern})
    assert "Our list has no answer of 2 words that has" in page.text
    assert ("Try one word more" in page.text) == may_be_longer


@pytest.mark.parametrize(
    ("pattern", "cause"),
    [
        ("W-D(5), G-P(4)", "One word ends with D, so the next cannot start with G"),
        ("W-D(2)", "A word has 3 to 64 letters"),
        ("W-D(0)", "A word has 3 to 64 letters"),
        ("W-D(5), dumpling", "Write one word, or a pattern such as"),
        ("A-A " * 9, "A pattern has 8 words at most"),
    ],
)
def test_a_wrong_pattern_is_refused_with_its_cause(client, pattern, cause):
    assert cause in api(client, word=pattern)["error"]
    assert cause in client.get(PAGE, {"word": pattern}).text
