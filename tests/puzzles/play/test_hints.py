"""A stuck player's hints, as a browser with no scripts takes them."""

import html
import re

import pytest

from puzzles.models import Puzzle
from puzzles.play.taken_hints import answer_id
from solver.engine.words import Tier
from tests.support import BOARD, PAGE, WORDS, import_puzzle, link_to, make_list, text_of, tiles

pytestmark = pytest.mark.usefixtures("words", "made_up_wordnet")
PLAY = f"{PAGE}play/"
WAX, DUMPLING = "rub polish into a floor", "boiled ball of dough"


def ask(client, page, *labels):
    for label in labels:
        page = client.get(link_to(page, label))
    return page


def press(client, page):
    """Press the one button, and say yes if it asks."""
    address = re.search('(?s)id="next".*?href="([^"#]*)', page.text)[1]
    return client.get(PLAY + html.unescape(address))


def play_on(client, page, played, **more):
    return client.get(PLAY, page.context["carried"] | {"played": played} | more)


def test_the_form_takes_the_words_played_on_trust_and_gives_a_hint_in_one_press(client):
    fields = {"sides": BOARD, "played": "Awaxed", "hints": "1"}
    assert tiles(client.post("/", fields, follow=True)) == "D_______"
    assert client.post("/", {"sides": BOARD, "played": "wax"}).url == f"{PAGE}?played=wax"


def test_the_form_names_a_wrong_played_word_keeps_both_fields_and_archives_nothing(client):
    page = client.post("/", {"sides": BOARD, "played": "wax lamp"})
    assert 'id="played-error" role="alert">LAMP breaks a rule' in page.text
    assert f'value="{BOARD}"' in page.text
    assert 'value="wax lamp"' in page.text
    assert page.status_code == 400
    assert Puzzle.objects.count() == 0


def test_todays_card_offers_play_a_hint_the_answers_and_yesterday(client, set_clock):
    set_clock("2025-03-10T12:00Z")
    import_puzzle(yesterdaysSides=["TIA", "HRL", "GEC", "MWP"])
    home = client.get("/")
    assert tiles(ask(client, home, "Hint")) == "_______ ________"
    assert f'href="{PLAY}">Play' in home.text
    assert f'href="{PAGE}">Answers' in home.text
    assert link_to(home, "Yesterday") == "/puzzles/tia-hrl-gec-mwp/play/"


def test_one_button_goes_from_the_tiles_to_the_whole_and_asks_before_a_word(client):
    page, steps = client.get(PLAY), []
    while "That is the whole answer" not in page.text:
        is_asked = "Are you sure?" in page.text
        page = press(client, page)
        steps.append((tiles(page), (WAX in page.text) + (DUMPLING in page.text), is_asked))
    assert steps == [
        ("_____ ________", 0, False),
        ("W___D D_______", 0, False),
        ("W___D D_______", 1, False),
        ("W___D D_______", 2, False),
        ("W___D DU______", 2, False),
        ("W___D DUM_____", 2, False),
        ("W___D DUMP____", 2, False),
        ("WA__D DUMP____", 2, False),
        ("WAXED DUMP____", 2, True),
        ("WAXED DUMPLING", 2, True),
    ]
    assert page.context["taken"].count() == len(steps)


def test_nothing_tells_the_number_of_words_unasked(client):
    for parameters in ({}, {"played": "exuding"}, {"check": "waxed"}):
        panel = text_of(client.get(PLAY, {"part": 1, **parameters}))
        assert not re.search(r"\d|second|third|two|three", panel)


def test_the_first_press_is_safe_to_send_twice(client):
    page = client.get(PLAY, {"hints": "next"})
    assert play_on(client, page, "", hints="next").context["taken"].count() == 1


def test_a_tile_gives_its_letter_and_a_link_both_of_its_tiles(client):
    page = ask(client, press(client, client.get(PLAY)), "Reveal letter 3 of word 2")
    assert tiles(page) == "_____ __M_____"
    assert tiles(ask(client, page, "Reveal letter 5 of word 1")) == "____D D_M_____"


@pytest.mark.parametrize("hints", ["starts,word", "starts,tile1,tile2,tile3"])
def test_no_clue_is_spent_on_a_word_that_is_shown(client, hints):
    page = press(client, client.get(PLAY, {"hints": hints}))
    assert WAX not in page.text
    assert DUMPLING in page.text
    assert "WordNet" in page.text


def test_a_word_with_no_clue_is_passed_over(client):
    make_list("small", "unwaxed dumpling")
    assert DUMPLING in press(client, client.get(PLAY, {"hints": "starts"})).text


@pytest.mark.parametrize(
    ("parameters", "answer"),
    [
        ({}, "UNWAXED DIMPLING"),
        ({"played": "unwaxed"}, "DIMPLING"),
        ({"played": "waxed"}, "DUMPLING"),
        ({"exclude": "dimpling"}, "WAXED DUMPLING"),
    ],
)
def test_hints_lead_to_the_editors_answer_while_it_can_be_reached(client, parameters, answer):
    import_puzzle()
    assert tiles(client.get(PLAY, {"hints": "whole", **parameters})) == answer


def test_hints_can_lead_to_an_easier_answer_than_the_editors_and_stay_with_it(client):
    import_puzzle()  # whose editor has UNWAXED, a little-known word
    page = ask(client, press(client, client.get(PLAY)), "hints to an easier answer")
    page = press(client, page)
    assert tiles(page) == "W___D D_______"
    assert tiles(ask(client, page, "hints to the editor")) == "_______ ________"


@pytest.mark.parametrize(
    "changes",
    [{"ourSolution": ["WAXED", "DUMPLING"]}, {"dictionary": ["UNWAXED", "DIMPLING", "DUMPLING"]}],
)
def test_nothing_easier_is_offered_if_the_editors_is_easy_or_none_is(client, changes):
    import_puzzle(**changes)
    assert "instead" not in client.get(PLAY, {"hints": "next"}).text


def test_the_first_hint_toward_a_doubtful_word_is_given_with_the_way_to_a_safe_answer(client):
    page = client.get(PLAY, {"hints": "next", "exclude": "waxed,unwaxed"})
    assert tiles(page) == "_______ ________"
    assert page.text.count("may be rejected") == 1
    safe = press(client, ask(client, page, "a safe answer"))
    assert tiles(safe) == "E_____G G__P P___"
    assert "may be rejected" not in safe.text
    assert tiles(play_on(client, safe, "exuding")) == "G__P P___"


@pytest.mark.parametrize(
    ("played", "advice", "way_back"),
    [
        ("waxed", "Keep going. By our list, it takes 1 more word from here, 2 in all.", None),
        ("exuding", "2 more words from here, 3 in all. Take back EXUDING", ""),
        ("waxed dump", "Take back DUMP to finish with 2 words.", "waxed"),
        ("wax", "it cannot be finished from here. Take back WAX", ""),
        ("exuding glad dump", "Take back GLAD and DUMP to finish with 3 words, or all 3 words", ""),
    ],
)
def test_the_first_hint_says_whether_to_keep_going_or_how_far_to_back_up(
    client, played, advice, way_back
):
    make_list("small", WORDS | {"pew": Tier.COMMON, "mew": Tier.COMMON})
    page = client.get(PLAY, {"played": played, "hints": "next"})
    assert advice in text_of(page)
    assert bool(tiles(page)) == (way_back is None)
    if way_back is not None:
        assert " ".join(ask(client, page, "Back up").context["query"].played) == way_back


def test_after_the_advice_the_button_goes_on_from_here(client):
    page = press(client, client.get(PLAY, {"played": "exuding", "hints": "next"}))
    assert tiles(page) == "G___ ____"


def test_hints_follow_the_words_played_and_start_afresh_when_their_target_changes(client):
    page = client.get(PLAY, {"hints": "clue0,clue1,word"})
    further = play_on(client, page, "waxed")
    assert tiles(further) == "D_______"
    assert WAX not in further.text
    assert DUMPLING in further.text
    for change in ({"played": "unwaxed"}, {"played": "", "exclude": "waxed"}):
        changed = play_on(client, page, **change)
        assert "start afresh" in changed.text
        assert tiles(changed) == ""


def test_hints_are_kept_for_each_answer_and_counted_truly(client):
    page = client.get(PLAY, {"hints": "lengths,word"})
    page = press(client, play_on(client, page, "unwaxed"))
    for word in ("gawp", "gawp", "lamp", "w4x"):  # of which the last two are no check at all
        page = play_on(client, page, "", check=word)
    assert tiles(page) == "WAXED D_______"  # as it was before the word that was taken back
    page = play_on(client, page, "waxed dumpling")
    assert "with 4 hints" in text_of(page)
    page = ask(client, page, "Find another")
    assert "with 4 hints" in text_of(play_on(client, page, "waxed dumpling"))
    assert "with 2 hints" in text_of(play_on(client, page, "dewaxed dumpling"))


def test_hints_lead_to_each_answer_that_is_not_yet_found_and_then_say_so(client):
    import_puzzle()
    page, found = client.get(PLAY), []
    for turn in ("", "", "unfair,"):
        page = play_on(client, page, "", hints=f"{turn}whole")
        found.append(tiles(page))
        page = ask(client, play_on(client, page, found[-1]), "Find another")
        assert ("Take hints to that answer" in page.text) == (len(found) == 2)
    assert found == ["UNWAXED DIMPLING", "WAXED DUMPLING", "UNWAXED DUMPLING"]
    assert "You have found every answer of 2 words from here." in page.text


def test_a_later_hint_does_not_count_against_an_earlier_finish(client):
    page = ask(client, client.get(PLAY, {"played": "waxed,dumpling"}), "Find another")
    page = play_on(client, page, "", hints="unfair,starts")
    assert "with no hints" in text_of(play_on(client, page, "waxed,dumpling"))
    assert "with 2 hints" in text_of(play_on(client, page, "dewaxed,dumpling"))


def test_putting_a_word_back_spoils_nothing_and_leaves_the_others_out(client):
    page = ask(client, client.get(PLAY, {"hints": "whole", "exclude": "waxed,gem"}), "back WAXED")
    assert page.context["query"].exclude == ("gem",)
    assert "WAXED" not in tiles(page).split()


@pytest.mark.parametrize(
    ("word", "verdict"),
    [
        ("waxed", "WAXED is in an answer of the fewest words. It comes first."),
        ("dumpling", "It comes last."),
        ("gawp", "By our list, GAWP is not in an answer of the fewest words. The game may have"),
        ("dimpling", "DIMPLING is in an answer of the fewest words only with a word that the game"),
        ("unwaxed", "UNWAXED is in an answer of the fewest words. It comes first."),
        ("wax", "But it is close: give it an ending, and it is in one."),
        ("axed", "But it is close: give it a beginning, and it is in one."),
        ("umpli", "But it is close: give it a beginning and an ending, and it is in one."),
        ("dumped", "But it is close: it shares four letters in a row with a word that is in one."),
        ("awaxed", "AWAXED is not in our word list, so we cannot tell."),
        ("lamp", "LAMP breaks a rule"),
    ],
)
def test_a_players_own_word_is_checked_by_what_we_know(client, word, verdict):
    assert verdict in client.get(PLAY, {"check": word}).text


def test_the_games_own_dictionary_and_answer_settle_a_word(client):
    import_puzzle(dictionary=None, ourSolution=["AWAXED", "DUMPLING"])
    assert "AWAXED is in an answer" in client.get(PLAY, {"check": "awaxed"}).text
    import_puzzle(dictionary=["AWAXED", "DUMPLING", "PALM"], ourSolution=None)
    assert "PALM is not in an answer" in client.get(PLAY, {"check": "palm"}).text


def test_every_hint_that_format_3_stored_becomes_one_of_today_that_tells_as_much(client):
    names = "count,lengths,first,link,clue1,tile7,hasx,grid,post"
    kept = f"{answer_id(['waxed', 'dumpling'])}.0:{names};check:gawp"
    page = client.get(PLAY, {"kept": kept})
    assert tiles(page) == "W_X_D D_M_____"
    assert page.context["taken"].count() == 9
    assert not re.search("first|link|has|post", str(page.context["taken"]))
    for told in ("it takes 2 words", DUMPLING, "by first letter and length 5 7 8"):
        assert told in text_of(page)
