"""What the panel of hints shows. A hint that has not been asked for never leaves this module."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from puzzles.services.featured import editors_answer
from puzzles.services.hints import Hint, Target, Tile
from puzzles.services.notes import typo_warning
from puzzles.solving import Source
from solver.engine.answers import Order, Query, Result
from solver.engine.board import Board
from solver.engine.chain import broken_rule
from solver.wording import counted

Solve = Callable[[Query], Result]

# These can be offered before any search has run.
OPENING_OFFERS = {"count": "How many words", "lengths": "The lengths", "link": "The linking letter"}
MOST_TO_CHECK = 1000
ONLY_FLAGGED = "Every answer has an offensive or blocked word, so there are no hints."


@dataclass(frozen=True)
class HintPanel:
    names: Sequence[str] = ()  # of the hints taken
    token: str = ""  # of the answer that they lead to
    given: Sequence[Hint] = ()
    given_words: tuple[str, ...] = ()
    tiles: Sequence[Sequence[Tile]] = ()
    offers: dict[str, str] = field(default_factory=OPENING_OFFERS.copy)  # topics, by name
    note: str = ""
    dead_end: str = ""  # why no hint can help

    @property
    def peek(self) -> str:
        """The tiles as one line of text, such as `W____  D_______`."""
        return "  ".join("".join(tile.letter or "_" for tile in row) for row in self.tiles)


def give_hints(
    board: Board, source: Source, query: Query, solve: Solve, names: str, steps: int, token: str
) -> HintPanel:
    """Return the named hints, after the first `steps` of the ladder. `names` has commas between."""
    if not (names or steps):
        return HintPanel()
    result = solve(replace(query, order=Order.FAMILIAR))
    best, warning = result.best, typo_warning(board, source, query, result)
    words = editors_answer(source, query) or (best.words if best and not best.is_flagged else ())
    if not words or not best:
        return HintPanel(offers={}, note=warning, dead_end=result.reason or ONLY_FLAGGED)
    target = Target(query.played, words[len(query.played) :], result, not source.is_official)
    taken = target.still_asked([*list(target.ladder)[:steps], *names.split(",")], token)
    if not taken:
        return HintPanel(note="The hints now lead to another answer, so they start afresh.")
    return HintPanel(
        names=taken,
        token=target.token,
        given=target.hints(taken),
        given_words=target.given_words(taken),
        tiles=target.tiles(taken),
        offers=target.offers(taken),
        note=warning if "count" in taken else "",
    )


def check_word(board: Board, source: Source, query: Query, solve: Solve, word: str) -> Hint:
    """Say whether a word of the player's own is in an answer of the fewest words, and where."""
    topic, shown = "Your word", word.upper()
    if fault := broken_rule(board, word):
        return Hint(topic, fault)
    result = solve(Query(Order.SHORTEST, 0, MOST_TO_CHECK, exclude=query.exclude, containing=word))
    if not result.answers:
        ours = "" if source.is_official else " that our list has"
        return Hint(topic, f"{shown} is in no answer of the fewest words{ours}.")
    chains = [answer.words for answer in result.answers]
    places = {
        "first": any(chain[0] == word for chain in chains),
        "in the middle": any(word in chain[1:-1] for chain in chains),
        "last": any(chain[-1] == word for chain in chains),
    }
    where = " or ".join(place for place, is_so in places.items() if is_so)
    length = counted(len(chains[0]), "word")
    return Hint(topic, f"{shown} is in an answer of {length}, the fewest. It comes {where}.")
