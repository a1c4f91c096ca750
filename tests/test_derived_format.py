"""Derived data is trusted until the format number changes, so the two must change together."""

import hashlib
import json

from puzzles import solving
from puzzles.models import BestWord, Puzzle, Solution
from solver import indexes
from solver.engine.answers import Order
from solver.engine.board import Board
from solver.lexicons import lexicon_of
from solver.models import Ruling, WordList
from solver.offensive import DATA, insults
from solver.wordlists import built_in_lexicon, everyday_lexicon
from tests.support import api, import_puzzle, store_board, whole_dictionary

# Never change a digest: raise `indexes.FORMAT`, and put its new digest in place of the old.
DIGESTS = {7: "c87ac0c08b978d45"}
BOARDS = [
    "mna-leu-xdp-wig",
    "tia-hrl-gec-mwp",
    "hnr-pit-goe-sad",
    "nrx-jpu-fic-gby",
    "qxz-jvw-bc",
    "tia-hrt-ge",
]
COLUMNS = ["sides", *(name for name in solving.COLUMNS if "stamp" not in name)]


def test_the_format_number_is_raised_when_answers_or_their_storage_change(client, english):
    Ruling.objects.create(word="waxed", verdict="blocked")
    Ruling.objects.create(word="thalamic", verdict="rare")
    import_puzzle(dictionary=whole_dictionary(also="unwaxed dimpling"))
    for slug in BOARDS:
        store_board(Board.from_slug(slug))
        for order in Order:
            api(client, slug, order=order)
    stored = [
        list(Solution.objects.order_by("puzzle", "order").values_list("result", flat=True)),
        list(Puzzle.objects.order_by("pk").values_list(*COLUMNS)),
        sorted(BestWord.objects.values_list("word", flat=True)),
        [path.read_text() for path in sorted(DATA.glob("offensive/*"))],
        sorted(insults()),
    ]
    digest = hashlib.sha256(json.dumps(stored, sort_keys=True).encode())
    for lexicon in (lexicon_of(WordList.objects.default()), built_in_lexicon(), everyday_lexicon()):
        digest.update(b"".join(lexicon.file_parts()))
    assert digest.hexdigest()[:16] == DIGESTS.get(indexes.FORMAT)
