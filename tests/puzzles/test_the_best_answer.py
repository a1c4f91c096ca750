"""Whether the game accepts a word, and whether people know it, are two facts."""

import pytest

from puzzles.models import Puzzle
from solver.engine.words import Tier
from solver.models import Ruling
from tests.support import (
    PAGE,
    add_evidence,
    api,
    api_chains,
    catch_up,
    command,
    import_puzzle,
    make_list,
    text_of,
    tiles,
)

pytestmark = pytest.mark.usefixtures("words")
OBSCURE = "cib-ank-oup-lhm"
OFFENSIVE = "ktw-ned-ila-pcr"


def import_board(board, dictionary, editor=None):
    outcome = import_puzzle(
        sides=board, dictionary=dictionary.split(), ourSolution=editor and editor.split()
    )
    assert outcome.stored, outcome.failures


def head(client, board, **parameters):
    featured = client.get(f"/puzzles/{board}/", parameters).context["shown"].featured
    return {",".join(answer.words): " · ".join(labels) for answer, labels in featured}


def test_the_best_answer_is_the_one_that_people_know(client):
    import_board(OBSCURE, "plumb blockchain nump")
    reply = api(client, OBSCURE, order="likely")
    assert reply["answers"][0]["words"] == ["blockchain", "nump"]
    assert reply["answers"][0]["tier"] == "common"
    assert reply["answers"][0]["familiarity"] == "rare"
    assert reply["familiar"]["words"] == ["plumb", "blockchain"]
    assert api_chains(client, OBSCURE)[0] == "plumb blockchain"
    assert Puzzle.objects.get().best_answer == "plumb blockchain"


def test_evidence_makes_a_word_sure_but_no_more_familiar(client):
    add_evidence(also="awaxed dewaxed unwaxed", but="waxed dimpling")
    answers = api(client, word="dumpling")["answers"]
    assert [(a["words"][0], a["tier"], a["familiarity"]) for a in answers] == [
        ("unwaxed", "common", "uncommon"),
        ("awaxed", "common", "rare"),
        ("dewaxed", "common", "rare"),
    ]


@pytest.mark.parametrize("order", ["familiar", "likely", "shortest"])
def test_the_head_shows_each_answer_once_in_any_order(client, order):
    import_board(OBSCURE, "plumb blockchain nump", editor="plumb blockchain")
    assert head(client, OBSCURE, order=order) == {
        "plumb,blockchain": "Best answer · Editor\u2019s answer"
    }
    assert list(head(client, OBSCURE, order=order, exclude="plumb")) == ["blockchain,nump"]


def test_finishing_with_the_best_answer_says_so_though_another_is_shorter(client):
    import_board(OBSCURE, "plumb blockchain nump")
    page = text_of(client.get(f"/puzzles/{OBSCURE}/play/", {"played": "plumb blockchain"}))
    assert "It is the best answer." in page
    assert "can be done with" not in page  # as the shorter one has a little-known word


@pytest.mark.parametrize("name", ["official", "plain"])
def test_an_offensive_word_counts_but_is_not_put_forward(client, name):
    words = "periwinkle eradicate winklepicker retard"
    make_list("plain", words)
    import_board(OFFENSIVE, words, editor="winklepicker retard")
    assert api_chains(client, OFFENSIVE, list=name) == [
        "periwinkle eradicate",
        "winklepicker retard",
    ]
    caveat = "little known, " if name == "official" else ""
    assert command("solve", OFFENSIVE, "--list", name).splitlines()[1:] == [
        "  PERIWINKLE ERADICATE  (19 letters, safe)",
        f"  WINKLEPICKER RETARD  (18 letters, {caveat}flagged as offensive or blocked)",
    ]
    reply = api(client, OFFENSIVE, list=name, order="likely")
    assert reply["answers"][0]["flagged"]
    assert reply["familiar"]["flagged"] is False
    assert list(head(client, OFFENSIVE, list=name, order="shortest")) == ["periwinkle,eradicate"]
    assert (
        "path of PERIWINKLE" in client.get(f"/puzzles/{OFFENSIVE}/?order=shortest&list={name}").text
    )
    hinted = client.get(f"/puzzles/{OFFENSIVE}/play/?hints=whole&list={name}")
    assert tiles(hinted) == "PERIWINKLE ERADICATE"
    assert "PERIWINKLE ERADICATE" in client.get("/archive/").text


def test_a_blocked_word_gives_way_on_an_official_dictionary_even_to_a_longer_answer(client):
    import_board("mna-leu-xdw-pig", "waxed dumpling exuding gawp palm")
    Ruling.objects.create(word="waxed", verdict="blocked")
    assert api(client)["total"] == 1
    assert list(head(client, "mna-leu-xdw-pig")) == ["exuding,gawp,palm"]
    assert tiles(client.get(f"{PAGE}play/?hints=whole")) == "EXUDING GAWP PALM"
    Ruling.objects.create(word="palm", verdict="blocked")
    catch_up()
    assert "there are no hints" in client.get(f"{PAGE}play/?hints=whole").text
    assert "<polyline" not in client.get(PAGE).text + client.get("/archive/").text


def test_the_safe_answer_has_no_flagged_word(client):
    make_list("small", {"shite": Tier.COMMON, "theis": Tier.RARE})
    assert api(client, "s-h-i-t-e")["safe"] is None


def test_a_shorter_answer_is_featured_only_if_its_words_are_familiar_and_no_insults(
    client, english
):
    assert head(client, "rta-kse-cnl-wpi", list="english") == {
        "plastic,crewneck": "Best answer",
        "pawns,stickler": "Shorter answer",
    }
    # The shortest answers here are ALBUMINS STROW and HABITUES SODOMY.
    for board in ("luw-tbn-smr-aoi", "smh-ouy-tbd-aei"):
        assert list(head(client, board, list="english").values()) == ["Best answer"]


@pytest.mark.parametrize("order", ["familiar", "shortest"])
@pytest.mark.parametrize(
    ("board", "insult"), {"tia-uwl-dby-rmo": "bimbo", "net-foi-abr-vsg": "fatso"}.items()
)
def test_an_insult_is_an_answer_but_does_not_lead(client, english, board, insult, order):
    assert insult not in " ".join(head(client, board, list="english", order=order))
    (answer, *_) = api(client, board, list="english", word=insult)["answers"]
    assert answer["flagged"] is False


@pytest.mark.parametrize("name", ["official", "tiered", "tierless"])
def test_an_insult_loses_on_every_kind_of_list(client, name):
    board, words = "tia-uwl-dby-rmo", ["bimbo", "limbo", "outwardly"]
    make_list("tiered", dict.fromkeys(words, Tier.COMMON) | {"yob": Tier.RARE})
    make_list("tierless", dict.fromkeys(words))
    import_board(board, "bimbo outwardly limbo")
    assert api_chains(client, board, list=name) == ["limbo outwardly", "bimbo outwardly"]


def test_an_insult_still_comes_before_a_word_that_may_be_rejected(client):
    make_list("small", {"bimbo": Tier.COMMON, "limbo": Tier.RARE, "outwardly": Tier.COMMON})
    assert api_chains(client, "tia-uwl-dby-rmo") == ["bimbo outwardly", "limbo outwardly"]
