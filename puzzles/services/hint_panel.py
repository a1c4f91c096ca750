"""What the panel of hints shows. A hint that has not been asked for never leaves this module."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from puzzles.services.board_hints import grid_of, line_to_post
from puzzles.services.hint_record import HintRecord, answer_id
from puzzles.services.hint_targets import Choice, Solve, choose_targets, is_editors_hard
from puzzles.services.hints import NEXT_CLUE, Hint, Target, Tile
from puzzles.services.notes import typo_warning
from puzzles.solving.sources import Source
from solver.engine.answers import Order, Query
from solver.engine.board import Board, broken_rule
from solver.engine.languages import in_capitals
from solver.wording import counted

# These are always on offer, in the same places, even before any search has run.
TOPICS = {
    "count": "How many words",
    "lengths": "The lengths",
    "first": "The first letter",
    "link": "The linking letter",
    "grid": "A grid of the words",
    "post": "A line to post",
    NEXT_CLUE: "A clue",
}
NEXT = "next"  # asks for whichever hint is next
EASIER, EDITOR = "easier", "editor"  # asked for like hints, these turn the hints to that answer
MOST_TO_CHECK = 1000
ONLY_FLAGGED = "Every answer has an offensive or blocked word, so there are no hints."
ALL_FOUND = "You have found every answer of the fewest words that hints could lead to from here."
ABOUT_THE_GRID = "How many words of the answers have each first letter and length."
AFRESH = "The hints now lead to another answer, so they start afresh. The earlier ones are kept."


class Offer(NamedTuple):
    name: str
    topic: str
    is_open: bool = True  # False once it is taken, or if there is no such hint


class HintRequest(NamedTuple):
    record: HintRecord
    names: Sequence[str] = ()  # of the hints that are asked for now
    solved: frozenset[str] = frozenset()  # the ids of the answers that the player has found


@dataclass(frozen=True)
class HintPanel:
    record: HintRecord = field(default_factory=HintRecord)
    names: Sequence[str] = ()  # of the hints in view
    given: Sequence[Hint] = ()
    given_words: tuple[str, ...] = ()
    tiles: Sequence[Sequence[Tile]] = ()
    offers: Sequence[Offer] = tuple(map(Offer, TOPICS, TOPICS.values()))
    next: Offer | None = offers[0]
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
    board: Board, source: Source, query: Query, solve: Solve, request: HintRequest
) -> HintPanel:
    """Return the hints that were taken before about the present target, and those asked for now."""
    is_asked = request.names or request.record.answers()
    if not (is_asked or is_editors_hard(source, query)):
        return HintPanel(request.record)
    choice = choose_targets(source, query, solve, request.solved)
    warning = typo_warning(board, source, query, choice.result)
    if not choice.usual:
        is_all_found = choice.result.best and not choice.result.best.is_flagged
        reason = choice.result.reason or (ALL_FOUND if is_all_found else ONLY_FLAGGED)
        return HintPanel(request.record, note=warning, dead_end=reason if is_asked else "")
    is_easier = _wants_easier(choice, request)
    rest = (choice.easier if is_easier else choice.usual)[len(query.played) :]
    about_the_board = {
        "grid": lambda: Hint(TOPICS["grid"], ABOUT_THE_GRID, grid=grid_of(query, solve)),
        "post": lambda: Hint(
            TOPICS["post"], line_to_post(board, source, query, solve), is_to_copy=True
        ),
    }
    panel = _panel_for(Target(query.played, rest, choice.result, source, about_the_board), request)
    return replace(
        panel,
        note=panel.note or (warning if "count" in panel.names else ""),
        other_way=(EDITOR if is_easier else EASIER) if choice.easier else "",
    )


def _wants_easier(choice: Choice, request: HintRequest) -> bool:
    """Return whether the player asks for the easier answer now, or took hints to it last."""
    if not choice.easier or EDITOR in request.names:
        return False
    easier, usual = answer_id(choice.easier), answer_id(choice.usual)
    hinted = [answer for answer in request.record.answers() if answer in (easier, usual)]
    return EASIER in request.names or hinted[-1:] == [easier]


def _panel_for(target: Target, request: HintRequest) -> HintPanel:
    earlier = target.known(request.record.names_for(target.token))
    stands_for = {NEXT: target.next_hint(earlier), EASIER: "count", EDITOR: "count"}
    asked = [stands_for.get(name, name) for name in request.names]
    new = target.known(asked)
    names = list(dict.fromkeys(earlier + new))
    note, unfound = "", set(request.record.answers()) - request.solved
    if NEXT_CLUE in asked and target.next_clue not in target.clues:
        note = "That word has no clue, so this has not counted as a hint."
    elif not names and unfound - {answer_id(target.played + target.rest)}:
        note = AFRESH
    upcoming = target.next_hint(names)
    return HintPanel(
        record=request.record.plus(target.token, new) if new else request.record,
        names=names,
        given=target.hints(names),
        given_words=target.given_words(names),
        tiles=target.tiles(names),
        offers=_offers(target, names) if names or NEXT_CLUE in asked else HintPanel.offers,
        next=Offer(upcoming, target.hints([upcoming])[0].topic) if upcoming else None,
        note=note,
        no_clue=target.missing_clues(names) if names else "",
    )


def _offers(target: Target, names: list[str]) -> list[Offer]:
    """Return the usual offers, and then the clues for the words after the next."""
    later = {name: clue.topic for name, clue in target.clues.items() if name != target.next_clue}
    return [
        Offer(name, topic, "whole" not in names and bool({*target.known([name])} - {*names}))
        for name, topic in (TOPICS | later).items()
    ]


def check_word(board: Board, source: Source, query: Query, solve: Solve, word: str) -> Hint:
    """Say whether a word of the player's own is in an answer of the fewest words, and where."""
    topic, shown = "Your word", in_capitals(word)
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
