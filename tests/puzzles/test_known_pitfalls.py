"""Mistakes that other solvers are reported to make, tried on the built-in list."""

import pytest

from solver.engine.spelling import parse_board
from solver.lexicons import lexicon_of
from solver.models import WordList
from tests.support import add_evidence, api_chains, chains

pytestmark = pytest.mark.usefixtures("english")


def three_words(client, board, **parameters):
    page = client.get(f"/puzzles/{board}/", {"more": 1, **parameters})
    return chains(page.context["result"].answers)


def playable(board):
    return lexicon_of(WordList.objects.default()).playable_words(parse_board(board))


def test_the_built_in_list_alone(client):
    assert api_chains(client, "cia odb nel sry")[0] == "considerably"
    assert api_chains(client, "vyq fig ote xlu") == ["foxglove equity"]
    assert three_words(client, "vyq-fig-ote-xlu")
    assert "elf foxglove equity" not in three_words(client, "vyq-fig-ote-xlu", word="elf")
    narrowed = three_words(client, "mna-leu-xdw-pig", word="gawp")
    assert {"exuding gawp palm", "exuding gawp palming"} <= set(narrowed)
    assert min(map(len, playable("xoy-tws-avp-kri"))) == 3
    assert "ethiopian" not in playable("rap-tzv-ine-olh")


def test_with_evidence(client):
    assert "varment" in playable("vzl-pmi-ona-ert")
    add_evidence("vzl-pmi-ona-ert")
    add_evidence("bca-lkn-oh-i", also="blockchain")
    assert "varment" not in playable("vzl-pmi-ona-ert")
    assert "plumb blockchain" in api_chains(client, "cib ank oup lhm")
