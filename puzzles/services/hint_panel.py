"""What the panel of hints shows. A hint that has not been asked for never leaves this module."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from puzzles.services.featured import editors_answer
from puzzles.services.hints import NEXT_CLUE, Hint, Target, Tile
from puzzles.services.notes import typo_warning
from puzzles.solving import Source
from solver.engine.answers import Answer, Order, Query, Result
from solver.engine.board import Board
from solver.engine.chain import broken_rule
from solver.engine.words import Tier
from solver.lexicons import accepted_word
from solver.wording import counted

Solve = Callable[[Query], Result]

# These can be offered before any search has run.
OPENING_OFFERS = {
    "count": "How many words",
    "lengths": "The lengths",
    "link": "The linking letter",
    NEXT_CLUE: "A clue",
}
# Asked for like hints, these turn the hints towards that answer. Its token then keeps them there.
EASIER, EDITOR = "easier", "editor"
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
    no_clue: str = ""  # says which words have none
    other_way: str = ""  # EASIER or EDITOR, if the hints could lead to that answer instead

    @property
    def has_clue(self) -> bool:
        return any(name.startswith(NEXT_CLUE) for name in self.names)

    @property
    def peek(self) -> str:
        """The tiles as one line of text, such as `W____  D_______`."""
        return "  ".join("".join(tile.letter or "_" for tile in row) for row in self.tiles)


def give_hints(
    board: Board, source: Source, query: Query, solve: Solve, names: str, steps: int, token: str
) -> HintPanel:
    """Return the named hints, after the first `steps` of the ladder. `names` has commas between."""
    editors = editors_answer(source, query)
    is_obscure = _has_unfamiliar_word(editors[len(query.played) :])
    if not (names or steps or is_obscure):
        return HintPanel()
    result = solve(replace(query, order=Order.FAMILIAR))
    best = result.best.words if result.best and not result.best.is_flagged else ()
    has_easier = is_obscure and best not in ((), editors) and _is_familiar(result.best)
    if not (names or steps):
        return HintPanel(other_way=EASIER if has_easier else "")
    warning = typo_warning(board, source, query, result)
    if not result.best or not (editors or best):
        return HintPanel(offers={}, note=warning, dead_end=result.reason or ONLY_FLAGGED)

    def target_at(words: tuple[str, ...]) -> Target:
        return Target(query.played, words[len(query.played) :], result, not source.is_official)

    asked, is_easier = names.split(","), target_at(best).is_named_by(token)
    if EASIER in asked or EDITOR in asked:
        asked, is_easier, token = ["count"], EASIER in asked, ""
    target = target_at(best if has_easier and is_easier else editors or best)
    panel = _panel_for(target, [*list(target.ladder)[:steps], *asked], token, warning)
    return replace(panel, other_way=(EDITOR if is_easier else EASIER) if has_easier else "")


def _has_unfamiliar_word(words: Sequence[str]) -> bool:
    return any(accepted_word(word).familiarity is not Tier.COMMON for word in words)


def _is_familiar(answer: Answer | None) -> bool:
    return answer is not None and answer.familiarity is Tier.COMMON


def _panel_for(target: Target, asked: list[str], token: str, warning: str) -> HintPanel:
    taken = target.still_asked(asked, token)
    if not taken and asked == [NEXT_CLUE]:
        offers = {name: topic for name, topic in OPENING_OFFERS.items() if name != NEXT_CLUE}
        offers |= {name: clue.topic for name, clue in target.clues.items()}
        note = f"{target.missing_clues([])} This has not counted as a hint."
        return HintPanel(offers=offers, note=note)
    if not taken and target.is_named_by(token):  # they were all about a word that is now played
        return HintPanel()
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
        no_clue=target.missing_clues(taken),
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
