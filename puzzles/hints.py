"""Hints: the answer that they lead to, what can be asked, and the record of what was taken.

A hint that has not been asked for never leaves this module.
"""

import base64
import re
import struct
import zlib
from collections import Counter
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from django.contrib.humanize.templatetags.humanize import ordinal

from puzzles.answers import editors_answer, typo_warning
from puzzles.sources import Source
from solver.engine.answers import Answer, Order, Query, Result
from solver.engine.board import Board, broken_rule
from solver.engine.languages import in_capitals
from solver.engine.words import Tier
from solver.lexicons import accepted_word
from solver.meanings.clues import clues_for
from solver.wording import counted, listed

CHECKS = "check"  # in place of a token, for the player's own words that were checked
ENTRY = re.compile(rf"([0-9a-f]{{1,8}}\.\d\d?|{CHECKS}|):([\w,]+)")
OF_THE_NEXT_WORD = {"first", "word"}
LONGEST = 1500  # characters, past which the oldest entries go

Solver = Callable[[Query], Result]
Words = tuple[str, ...]

MOST_TO_LOOK_THROUGH = 200

# Besides those of the ladder: a tile, the words that hold a letter, and a link that may not exist.
OTHER_NAME = re.compile(r"tile\d{1,4}|has\w|link")
NEXT_CLUE = "clue"  # stands for that of the next word, whose own name has its number
SPOILERS = ("word", "whole")
PLACES = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")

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


def checksum(text: str) -> int:
    return zlib.crc32(text.encode())


def pack_checksums(texts: Iterable[str]) -> str:
    checksums = sorted(map(checksum, texts))
    return base64.b64encode(struct.pack(f">{len(checksums)}I", *checksums)).decode()


def answer_id(words: Sequence[str]) -> str:
    return f"{checksum(' '.join(words)):x}"


@dataclass(frozen=True)
class HintRecord:
    """The names of hints by token, the latest last.

    A token is an answer's id and the number of words that had been played, such as `9f3c.1`.
    """

    entries: dict[str, tuple[str, ...]] = field(default_factory=dict)

    @classmethod
    def parse(cls, text: str) -> "HintRecord":
        """Read entries such as `9f3c.0:count,lengths` with semicolons between. Repeats merge."""
        record = cls()
        for entry in filter(None, map(ENTRY.fullmatch, text.split(";"))):
            record = record.plus(entry[1], entry[2].split(","))
        return record

    def __str__(self) -> str:
        entries = [f"{token}:{','.join(names)}" for token, names in self.entries.items()]
        while len(";".join(entries)) > LONGEST:
            del entries[0]
        return ";".join(entries)

    def plus(self, token: str, names: Iterable[str]) -> "HintRecord":
        merged = tuple(dict.fromkeys(filter(None, (*self.entries.get(token, ()), *names))))
        return HintRecord(self.without(token).entries | {token: merged}) if merged else self

    def without(self, token: str) -> "HintRecord":
        return HintRecord({other: names for other, names in self.entries.items() if other != token})

    def answers(self) -> list[str]:
        """Return the ids of the answers that hints were about, the latest last."""
        return [token.partition(".")[0] for token in self.entries if token != CHECKS]

    def names_for(self, token: str) -> list[str]:
        """Return the hints about the token's answer, less those about another of its words."""
        names = (
            name
            for other, its_names in self.entries.items()
            if other.partition(".")[0] == token.partition(".")[0]
            for name in its_names
            if other == token or name not in OF_THE_NEXT_WORD
        )
        return list(dict.fromkeys(names))

    def count(self, ignoring: Container[str] = ()) -> int:
        """Return how many different hints there are, but for those about these answers."""
        hints = {
            (token if name in OF_THE_NEXT_WORD else answer, name)
            for token, names in self.entries.items()
            if (answer := token.partition(".")[0]) not in ignoring
            for name in names
        }
        return len(hints)


class Choice(NamedTuple):
    usual: Words  # none if no answer is left to lead to
    easier: Words  # none unless the usual one is the editor's, and has an unfamiliar word
    result: Result


def is_editors_hard(source: Source, query: Query) -> bool:
    """Return whether a word that is left of the editor's answer is uncommon or rare."""
    words = editors_answer(source, query)[len(query.played) :]
    return any(accepted_word(word).familiarity is not Tier.COMMON for word in words)


def choose_targets(source: Source, query: Query, solve: Solver, solved: Container[str]) -> Choice:
    """Return the editor's answer or else the best, passing over those whose ids are `solved`."""
    query = replace(query, order=Order.FAMILIAR)
    result = solve(query)
    best = _first_new(result, solved)
    if best is None and result.has_more:
        best = _first_new(solve(replace(query, limit=MOST_TO_LOOK_THROUGH)), solved)
    editors = editors_answer(source, query)
    if not editors or not result.best or answer_id(editors) in solved:
        return Choice(best.words if best else (), (), result)
    if best and best.words != editors and best.familiarity is Tier.COMMON:
        return Choice(editors, best.words if is_editors_hard(source, query) else (), result)
    return Choice(editors, (), result)


def _first_new(result: Result, solved: Container[str]) -> Answer | None:
    answers = filter(None, (result.best, *result.answers))
    return next((a for a in answers if not a.is_flagged and answer_id(a.words) not in solved), None)


class Grid(NamedTuple):
    """How many different words the answers have, by first letter and by length."""

    lengths: list[int]
    rows: dict[str, list[int]]


def grid_of(query: Query, solve: Solver) -> Grid:
    words = solve(Query(Order.FAMILIAR, exclude=query.exclude, with_words=True)).words_used
    counts = Counter((word[0], len(word)) for word in words)
    lengths = sorted({length for _, length in counts})
    return Grid(
        lengths, {first: [counts[first, n] for n in lengths] for first, _ in sorted(counts)}
    )


def line_to_post(board: Board, source: Source, query: Query, solve: Solver) -> str:
    """Return the date, the number of answers and the lengths of the usual one, with no letter."""
    choice = choose_targets(source, Query(exclude=query.exclude), solve, solved=())
    puzzle, result = source.puzzle, choice.result
    name = (
        f"{puzzle.day:%b} {puzzle.day.day}, {puzzle.day.year}"
        if puzzle and puzzle.is_official
        else board.title
    )
    answers = f"{'about ' * source.is_estimate}{counted(result.total or 0, 'answer')}"
    lengths = " + ".join(str(len(word)) for word in choice.usual)
    return (
        f"Letter Boxed, {name}: {answers} of {counted(result.word_count or 0, 'word')}. "
        f"One has {lengths} letters."
    )


class Hint(NamedTuple):
    topic: str  # safe to show before the hint is asked for
    text: str
    is_words: bool = False  # of the answer, and so in the list's language
    is_to_copy: bool = False
    grid: Grid | None = None


NO_LINK = Hint("The linking letter", "One word finishes, so there is none.")


class Tile(NamedTuple):
    name: str
    letter: str  # empty until it is revealed


@dataclass(frozen=True)
class Target:
    """The answer that the hints lead to."""

    played: tuple[str, ...]
    rest: tuple[str, ...]
    result: Result  # of the search from the played words
    source: Source
    about_the_board: Mapping[str, Callable[[], Hint]]  # by name, worked out only if asked for

    @cached_property
    def token(self) -> str:
        """What the record of hints knows this answer and this moment by."""
        return f"{answer_id(self.played + self.rest)}.{len(self.played)}"

    def known(self, names: Iterable[str]) -> list[str]:
        """Return the names of hints that this answer has, each once and by its own name."""
        own_names = {NEXT_CLUE: self.next_clue, "word": "word" if len(self.rest) > 1 else "whole"}
        asked = dict.fromkeys(own_names.get(name, name) for name in names)
        names = {*self.ladder, *self.clues, *self.about_the_board}
        return [name for name in asked if name in names or OTHER_NAME.fullmatch(name)]

    @property
    def next_clue(self) -> str:
        return f"clue{len(self.played)}"

    @cached_property
    def clues(self) -> dict[str, Hint]:
        """The clues by name, for those words still to be played that have one."""
        words = self.played + self.rest
        clues = list(enumerate(clues_for(words, self.source.language)))[len(self.played) :]
        return {f"clue{n}": Hint(f"A clue for {self._word_name(n)}", c) for n, c in clues if c}

    def missing_clues(self, names: list[str]) -> str:
        """Say which of the words that are still to be found have no clue."""
        found = len(self.played) + len(self.given_words(names))
        numbers = range(found, len(self.played + self.rest))
        lacking = [self._word_name(n) for n in numbers if f"clue{n}" not in self.clues]
        return (
            f"There is no clue for {' or '.join(lacking)}."
            if lacking and self.source.language.is_english
            else ""
        )

    @cached_property
    def ladder(self) -> dict[str, Hint]:
        """The main hints by name, from the vaguest to the whole answer."""
        rest, which = self.rest, "next" if self.played else "first"
        hints = {
            "count": Hint("How many words", self._count()),
            "lengths": Hint("The lengths", f"{listed(str(len(word)) for word in rest)} letters."),
            "first": Hint(
                "The first letters" if self.played else "The first letter",
                f"The {which} word starts with {in_capitals(rest[0][: self._first_letters])}.",
            ),
        }
        if len(rest) > 1:
            links = listed(in_capitals(word[-1]) for word in rest[:-1])
            hints["link"] = Hint(
                f"The linking letter{'s' * (len(rest) > 2)}", f"The words link at {links}."
            )
            hints["word"] = Hint(f"The {which} word", in_capitals(rest[0]), is_words=True)
        return hints | {
            "whole": Hint(
                "The whole answer", in_capitals(" ".join(self.played + rest)), is_words=True
            )
        }

    def hints(self, names: list[str]) -> list[Hint]:
        ladder = {"link": NO_LINK} | self.ladder | self.clues
        ladder |= {name: give() for name, give in self.about_the_board.items() if name in names}
        return [
            ladder[name] if name in ladder else self._holders(name[-1])
            for name in names
            if not name.startswith("tile")
        ]

    def next_hint(self, names: list[str]) -> str:
        """Return the name of the next hint that gives no word away, or nothing if none is left."""
        if "whole" in names:
            return ""
        rungs = [name for name in self.ladder if name not in SPOILERS]
        top = max((rungs.index(name) for name in names if name in rungs), default=0)
        clues = [name for name in self.clues if name != self.next_clue or "word" not in names]
        return next((n for n in rungs[top:] + clues + rungs[:top] if n not in names), "")

    def given_words(self, names: list[str]) -> tuple[str, ...]:
        return self.rest if "whole" in names else self.rest[: "word" in names]

    def tiles(self, names: list[str]) -> list[list[Tile]]:
        """Return a row of tiles for each word, once the lengths have been asked for."""
        if "lengths" not in names:
            return []
        words = self.played + self.rest
        starts = [0, *accumulate(map(len, words))]
        next_start, links = starts[len(self.played)], starts[1:-1]
        shown = set(range(starts[len(self.played) + len(self.given_words(names))]))
        shown |= {int(name[4:]) for name in names if name.startswith("tile")}
        if "first" in names:
            shown |= set(range(next_start, next_start + self._first_letters))
        for link in links:  # one letter, on two tiles
            if "link" in names or shown & {link - 1, link}:
                shown |= {link - 1, link}
        return [
            [
                Tile(f"tile{n}", in_capitals(letter) * (n in shown))
                for n, letter in enumerate(word, start)
            ]
            for word, start in zip(words, starts, strict=False)
        ]

    @property
    def _first_letters(self) -> int:
        """How many first letters a hint gives: two if the rules have given one away."""
        return 2 if self.played else 1

    def _word_name(self, number: int) -> str:
        is_only = len(self.played + self.rest) == 1
        return "the word" if is_only else f"the {_place_name(number)} word"

    def _count(self) -> str:
        fewest, more = (self.result.word_count or 0) - len(self.played), "more " * bool(self.played)
        answers = counted(self.result.total or 0, "such answer")
        text = f"{'the game' if self.source.is_official else 'our list'} has {answers}"
        text += ": an estimate of the game\u2019s count" * self.source.is_estimate
        text = f"It takes {counted(fewest, f'{more}word')}, and {text}."
        if len(self.rest) != fewest:
            text += f" These hints lead to one that takes {counted(len(self.rest), f'{more}word')}."
        return text

    def _holders(self, letter: str) -> Hint:
        words = self.played + self.rest
        places = [_place_name(number) for number, word in enumerate(words) if letter in word]
        text = f"In the {listed(places)} word{'s' * (len(places) > 1)}." if places else "In none."
        return Hint(f"Where {in_capitals(letter)} is", text)


def _place_name(number: int) -> str:
    return PLACES[number] if number < len(PLACES) else str(ordinal(number + 1))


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
    board: Board, source: Source, query: Query, solve: Solver, request: HintRequest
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


def check_word(board: Board, source: Source, query: Query, solve: Solver, word: str) -> Hint:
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
