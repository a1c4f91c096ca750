"""Hints: the answer that they lead to, what can be asked, and the record of what was taken.

The tiles are the hints. Each hint has a short name, by which an address asks for it and the record
keeps it. One that has not been asked for never leaves this module.
"""

import base64
import re
import struct
import zlib
from collections import Counter
from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate, pairwise, starmap, takewhile
from typing import Any

from puzzles.answers import editors_answer, typo_warning
from puzzles.sources import Source
from solver.engine.answers import Answer, Order, Query, Result
from solver.engine.board import Board, broken_rule
from solver.engine.languages import counted, in_capitals, listed
from solver.engine.words import Tier
from solver.meanings.clues import Clue, clues_for

NEXT = "next"  # asks for whichever hint is next
START = "start"  # does so only if none has been taken, so that it is safe to send twice
USUAL, OTHER = "usual", "other"  # these turn the hints to one of two answers
ADVICE, GRID = "count", "grid"  # hints about the board, and not about one answer
CHECKS = "check"  # in place of a token, for the player's own words that were checked
# Hints that show in the tiles. No page offers the last four, but browsers have stored them.
OF_THE_TILES = re.compile(r"lengths|starts|(clue|tile)\d{1,4}|word|whole|first|link|post|has\w")
OF_THE_NEXT_WORD = {"first", "word"}
ENTRY = re.compile(rf"([0-9a-f]{{1,8}}\.\d\d?|{CHECKS}|):([\w,]+)")
LONGEST = 1500  # characters of a record, past which the oldest entries go
MOST_TO_LOOK_THROUGH = 200
MOST_TO_CHECK = 1000
ALL_FOUND = "You have found every answer of the fewest words from here."
MAY_HAVE_ONE = "The game may have one, as it knows words that we lack."
AFRESH = "The hints now lead to another answer, so they start afresh. The earlier ones are kept."


def checksum(text: str) -> int:
    """Return the number by which the play page knows a word. `game.js` works out the same."""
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
        """Return the ids of the answers whose tiles have been shown, the latest last."""
        tokens = (
            token
            for token, names in self.entries.items()
            if any(map(OF_THE_TILES.fullmatch, names))
        )
        return [token.partition(".")[0] for token in tokens if token != CHECKS]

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


@dataclass
class Hints:
    """The hints for the words played so far. Nothing is searched for until one is wanted."""

    board: Board
    source: Source
    query: Query
    solve: Callable[[Query], Result]
    record: HintRecord
    solved: frozenset[str] = frozenset()  # the ids of the answers that the player has found
    is_wanted: bool = False
    fresh: set[int] = field(default_factory=set)  # the tiles that the latest hint turned over

    def take(self, names: Sequence[str]) -> None:
        """Add these hints to the record."""
        self.is_wanted = bool(names or self.record.entries.keys() - {CHECKS})
        before = self._shown() if self.is_wanted else set()
        for name in names:
            if name == NEXT or (name == START and not (self.names or self._has_advice())):
                name = self.next[0]
            if name in (ADVICE, GRID):
                self._note(name, self.query.played if name == ADVICE else ())
            elif name in (USUAL, OTHER) and self.choices:
                self._note("lengths", self.choices[-1 if name == OTHER else 0].words)
            elif OF_THE_TILES.fullmatch(name) and self.target:
                self._note(name, self.target.words)
        self.fresh = self._shown() - before if self.is_wanted else set()

    @cached_property
    def result(self) -> Result:
        return self.solve(self._search)

    @cached_property
    def choices(self) -> list[Answer]:
        """The editor's answer or else the best, and then any safer or easier one."""
        answers = self._unfound([self.result.best, *self.result.answers])
        if not answers and self.result.has_more:
            further = self.solve(replace(self._search, limit=MOST_TO_LOOK_THROUGH))
            answers = self._unfound(further.answers)
        if editors := self._unfound([editors_answer(self.source, self.query)]):
            is_hard = editors[0].familiarity is not Tier.COMMON
            return editors + [
                a for a in answers[:1] if is_hard and a.is_safe and a.familiarity is Tier.COMMON
            ]
        is_doubted = self.source.may_be_rejected and answers and answers[0].tier is not Tier.COMMON
        return answers[:1] + self._unfound([self.result.safe] if is_doubted else [])

    @property
    def target(self) -> Answer | None:
        """The answer that the hints lead to: that of the latest, while it is still on offer."""
        on_offer = self._unfound(self.result.answers) + self.choices
        by_id = {answer_id(answer.words): answer for answer in on_offer}
        hinted = [by_id[each] for each in self.record.answers() if each in by_id]
        return hinted[-1] if hinted else next(iter(self.choices), None)

    @property
    def other(self) -> str:
        """The name that would turn the hints to the other choice, if there is one."""
        if len(self.choices) < 2:
            return ""
        return USUAL if self.target == self.choices[1] else OTHER

    @property
    def names(self) -> list[str]:
        """The hints that have been taken in the target's tiles."""
        names = self.record.names_for(self._token(self.target.words)) if self.target else []
        return list(filter(OF_THE_TILES.fullmatch, names))

    @property
    def next(self) -> tuple[str, str]:
        """The name of the smallest hint that tells something new, and what the button calls it."""
        if not self.is_wanted:
            return START, ""
        if not self.names:
            if self.target and self._retreats() and not self._has_advice():
                return ADVICE, "keep going, or back up?"
            return ("lengths", "the tiles") if self.target else ("", "")
        names, shown = self.names, self._shown()
        hidden = {n: left for n, span in self._spans().items() if (left := sorted({*span} - shown))}
        if any(left[0] == self._spans()[n][0] for n, left in hidden.items()):
            return "starts", "how the words start"
        clues = (f"clue{n}" for n, clue in enumerate(self._clues) if clue and n in hidden)
        if clue := next((name for name in clues if name not in names), None):
            return clue, "a clue"
        share = {n: len(left) / len(self._spans()[n]) for n, left in hidden.items()}
        if max(share.values(), default=0) > 0.5:
            return f"tile{hidden[max(share, key=share.__getitem__)][0]}", "one more letter"
        if len(hidden) > 1 and len(self.query.played) in hidden:
            return "word", "the next word" if self.query.played else "the first word"
        return ("whole", "the whole answer") if hidden else ("", "")

    @property
    def rows(self) -> list[dict[str, Any]]:
        """The tiles of each word that is still to be played, with its clue once it is taken."""
        if not (self.is_wanted and self.target and (names := self.names)):
            return []
        shown, letters = self._shown(), in_capitals("".join(self.target.words))
        held = [name[-1] for name in names if name.startswith("has")]
        return [
            {
                "number": n,
                "tiles": [
                    (f"tile{t}", letters[t] if t in shown else "", t in self.fresh) for t in span
                ],
                "clue": f"clue{n}" in names and self._clues[n],
                "holds": [letter for letter in held if letter in word.text],
                "is_doubted": self.source.may_be_rejected and word.tier is not Tier.COMMON,
            }
            for (n, span), word in zip(self._spans().items(), self.target.found, strict=True)
        ]

    @property
    def drawn(self) -> tuple[str, ...]:
        """The played words, and those after them that the tiles show whole."""
        if not (self.rows and self.target):
            return self.query.played
        given = takewhile(self._shown().issuperset, self._spans().values())
        return self.target.words[: len(self.query.played) + len(list(given))]

    @property
    def advice(self) -> str:
        """How many words it takes from here, how few are possible, and how far to go back."""
        played, total = self.query.played, self.result.word_count
        if not (self._has_advice() or (played and (self.names or total is None))):
            return ""
        opening = "By our list, it" if self.source.is_estimate else "It"
        if total is None:
            here = f"{opening} cannot be finished from here."
        elif played:
            more = counted(total - len(played), "more word")
            here = f"{opening} takes {more} from here, {total} in all."
        else:
            return f"{opening} takes {counted(total, 'word')}."
        if not (retreats := self._retreats()):
            return here if total is None else f"Keep going. {here} No answer has fewer."
        ways = [
            f"{self._taken_back(kept)} to finish with {counted(words, 'word')}"
            for kept, words in retreats
        ]
        return f"{here} It can be done in {retreats[-1][1]}. Take back {', or '.join(ways)}."

    @property
    def way_back(self) -> tuple[str, ...] | None:
        """The played words to keep for an answer of the fewest words, unless that is all."""
        return next((self.query.played[:kept] for kept, _ in self._retreats()[-1:]), None)

    @property
    def note(self) -> str:
        """Why there is nothing to lead to, or why the tiles are not those that were last seen."""
        best, current = self.result.best, self.target and answer_id(self.target.words)
        if not (best and current):
            if best and best.is_flagged:
                return "Every answer has an offensive or blocked word, so there are no hints."
            return self.result.reason or ALL_FOUND
        if not self.names and set(self.record.answers()) - self.solved - {current}:
            return AFRESH
        return typo_warning(self.source, self.query, self.result)

    @property
    def grid(self) -> dict[str, Any] | None:
        """How many different words the board's answers have, by first letter and by length."""
        if not any(GRID in names for names in self.record.entries.values()):
            return None
        words = self.solve(Query(exclude=self.query.exclude, with_words=True)).words_used
        counts = Counter((word[0], len(word)) for word in words)
        lengths = sorted({length for _, length in counts})
        return {"lengths": lengths, "rows": {a: [counts[a, n] for n in lengths] for a, _ in counts}}

    def check(self, word: str) -> str:
        """Say what is known of whether the player's word is in an answer of the fewest words."""
        if fault := broken_rule(self.board, word):
            return fault
        self.record, shown = self.record.plus(CHECKS, [word]), in_capitals(word)
        query = Query(Order.SHORTEST, 0, MOST_TO_CHECK, exclude=self.query.exclude, containing=word)
        answers = [*self.solve(query).answers, editors_answer(self.source, Query())]
        chains = [answer.words for answer in answers if answer and word in answer.words]
        places = {
            "first": any(chain[0] == word for chain in chains),
            "in the middle": any(word in chain[1:-1] for chain in chains),
            "last": any(chain[-1] == word for chain in chains),
        }
        if where := " or ".join(place for place, is_so in places.items() if is_so):
            return f"{shown} is in an answer of the fewest words. It comes {where}."
        if self.source.is_official:
            return f"{shown} is in no answer of the fewest words."
        if not self.source.lexicon.word(word):
            return f"{shown} is not in our word list, so we cannot tell."
        verdict = f"Our list has no answer of the fewest words with {shown}."
        return f"{verdict} {MAY_HAVE_ONE}" if self.source.is_estimate else verdict

    @property
    def _search(self) -> Query:
        return replace(self.query, order=Order.FAMILIAR, with_retreats=bool(self.query.played))

    @property
    def _clues(self) -> list[Clue | None]:
        return clues_for(self.target.words if self.target else (), self.source.language)

    def _token(self, words: Sequence[str]) -> str:
        return f"{answer_id(words)}.{min(len(words), len(self.query.played))}"

    def _note(self, name: str, words: Sequence[str]) -> None:
        self.record = self.record.plus(self._token(words), [name])

    def _unfound(self, answers: Iterable[Answer | None]) -> list[Answer]:
        return [
            a for a in answers if a and not a.is_flagged and answer_id(a.words) not in self.solved
        ]

    def _has_advice(self) -> bool:
        answers = [self.query.played, self.target.words if self.target else self.query.played]
        return any(ADVICE in self.record.names_for(self._token(words)) for words in answers)

    def _retreats(self) -> list[tuple[int, int]]:
        """Return the nearest and the best way back, as the words to keep and the total."""
        ways, least = [], self.result.word_count
        for kept, total in reversed(list(enumerate(self.result.retreats))):
            if total and (least is None or total < least):
                ways.append((kept, least := total))
        return ways[:1] + ways[1:][-1:]

    def _taken_back(self, kept: int) -> str:
        words = self.query.played[kept:]
        if len(words) > 2:
            return f"the last {len(words)} words" if kept else f"all {len(words)} words"
        return listed(map(in_capitals, words))

    def _spans(self) -> dict[int, range]:
        """Return the tiles of each word that is still to be played, by its place in the answer."""
        words = self.target.words if self.target else ()
        spans = starmap(range, pairwise([0, *accumulate(map(len, words))]))
        return dict(list(enumerate(spans))[len(self.query.played) :])

    def _shown(self) -> set[int]:
        """Return the tiles whose letters the hints or the rules have given."""
        names, spans = self.names, list(self._spans().values())
        if not (names and spans):
            return set()
        starts, known = [span[0] for span in spans], 1 if self.query.played else 0
        tiles_of = {
            "starts": starts,
            "first": spans[0][: known + 1],
            "link": starts[1:],
            "word": spans[0],
            "whole": range(spans[-1].stop),
        }
        shown = {*spans[0][:known], *(int(n[4:]) for n in names if n.startswith("tile"))}
        shown.update(*(tiles_of.get(name, ()) for name in names))
        links = [{start - 1, start} for start in starts[1:]]  # each is one letter, on two tiles
        return shown.union(*(link for link in links if link & shown))
