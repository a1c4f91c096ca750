"""What the site says about a board's answers, on its page and in the API."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from django.utils.formats import date_format
from django.utils.functional import cached_property

from puzzles.word_sources import Source
from solver.engine.answers import PAGE_SIZE, Answer, Query, Result
from solver.engine.board import Board, broken_rule
from solver.engine.languages import Language, counted, in_capitals, listed
from solver.engine.words import Word
from solver.lexicons import accepted_word, is_flagged
from solver.meanings.definitions import Meaning, define
from solver.offensive import insults

GAME_WORDS = 2
MAX_ONE_MORE_PAGE = 100
MEANINGS_SHOWN = 4  # of a word
MARKS = {"may be rejected": "?", "little known": "*"}  # in plain text

Reply = dict[str, Any]


@dataclass(frozen=True)
class ShownAnswers:
    """A result as its page lays it out: some answers at the head, a list, and one that is drawn."""

    board: Board
    source: Source
    query: Query
    result: Result
    chosen: tuple[str, ...] = ()  # the words of the answer that the address asks to have drawn

    @cached_property
    def featured(self) -> list[tuple[Answer, list[str]]]:
        """The answers at the head, each once and with every label that it has earned."""
        best, short = self.result.best, self.result.shortest_familiar
        if self.query.only_safe and not self.result.answers and self.result.safe:
            return [(self.result.safe, ["Safe answer"])]
        if self.query.one_more or self.query.containing:
            return []
        needs_safe = best and not best.is_safe and not self.source.is_outside_the_game
        is_shorter = best and short and short.size < best.size
        candidates = {
            "Best answer": best,
            "Safe answer": needs_safe and self.result.safe,
            "Shorter answer": is_shorter and short and insults().isdisjoint(short.words) and short,
            "Editor\u2019s answer": editors_answer(self.source, self.query),
        }
        merged: dict[tuple[str, ...], tuple[Answer, list[str]]] = {}
        for label, answer in candidates.items():
            if isinstance(answer, Answer) and not answer.is_flagged:
                merged.setdefault(answer.words, (answer, []))[1].append(label)
        return list(merged.values())

    @cached_property
    def listed(self) -> tuple[Answer, ...]:
        """The page of answers, less those that stand at the head."""
        heads = {answer.words for answer, _ in self.featured}
        return tuple(answer for answer in self.result.answers if answer.words not in heads)

    @cached_property
    def all(self) -> list[Answer]:
        return [*(answer for answer, _ in self.featured), *self.listed]

    @cached_property
    def drawn(self) -> tuple[str, ...]:
        """The words on the box. A choice that is not on the page falls back to the first answer."""
        if self.chosen in [answer.words for answer in self.all]:
            return self.chosen
        return next((a.words for a in self.all if not a.is_flagged), self.query.played)

    @property
    def words(self) -> list[Word]:
        return [word for answer in self.all for word in answer.found]

    @property
    def meanings(self) -> list[Meaning]:
        """The meanings that the page shows, folded or not."""
        words = {*self.drawn, *(word for answer, _ in self.featured[:1] for word in answer.words)}
        definitions = define(list(words), self.source.language)
        return [meaning for each in definitions for meaning in each.meanings[:MEANINGS_SHOWN]]

    @property
    def has_other_order(self) -> bool:
        """Whether to sort by length could change the list."""
        lengths = [answer.letters for answer in self.listed]
        return self.result.has_more or self.page > 1 or lengths != sorted(lengths)

    @property
    def may_have_longer(self) -> bool:
        """Whether the list is empty for a reason that one word more might get round."""
        is_fixed = self.query.one_more or len(self.query.shapes) > 1
        if is_fixed or self.query.offset or not self.why_empty:
            return False
        return self.why_empty == self._none_that_fits()

    @property
    def notes(self) -> list[str]:
        warning = typo_warning(self.source, self.query, self.result)
        return list(filter(None, [*trust_notes(self.source, self.result.unlisted), warning]))

    @property
    def page(self) -> int:
        return self.query.offset // PAGE_SIZE + 1

    @property
    def is_cut(self) -> bool:
        """Whether there are more answers of one word more than the pages go on for."""
        return self.result.has_more and self.query.one_more and self.page == MAX_ONE_MORE_PAGE

    @property
    def has_next(self) -> bool:
        return self.result.has_more and not self.is_cut

    @property
    def why_empty(self) -> str:
        """Why a board that has answers has none of the kind that was asked for."""
        query, word = self.query, "" if self.query.shapes else self.query.containing
        if self.result.answers or self.result.reason:
            return ""
        if query.offset:
            return f"The answers end before page {self.page:,}."
        if word and (fault := broken_rule(self.board, word)):
            return fault
        if word in query.exclude:
            return f"You have left {in_capitals(word)} out. Put it back to see its answers."
        if word and word not in query.played and not self.source.lexicon.word(word):
            return f"{in_capitals(word)} is not in {self.source.in_words}. Is it misspelt?"
        return self._none_that_fits()

    def _none_that_fits(self) -> str:
        """Name every condition that was set, as an answer may meet all but one of them."""
        query = self.query
        conditions = {
            "starts with the words that you have played": query.played,
            f"has {in_capitals(query.containing)}": query.containing,
            "does without the words that you have left out": query.exclude,
            "has only safe words": query.only_safe,
            "needs every one of its words": query.one_more,
        }
        wanted = listed(condition for condition, is_set in conditions.items() if is_set)
        whose = "The game" if self.source.is_official else "Our list"
        words = counted(self.result.word_count or 0, "word")
        return f"{whose} has no answer of {words} that {wanted}."


def editors_answer(source: Source, query: Query) -> Answer | None:
    """Return the editor's answer, unless it is flagged or the player can no longer reach it."""
    words = source.editor_words
    if not words or words[: len(query.played)] != query.played or set(words) & set(query.exclude):
        return None
    if any(is_flagged(word, source.rulings) for word in words):
        return None
    return Answer(tuple(map(accepted_word, words[len(query.played) :])), query.played)


def by_first_word(answers: Iterable[Answer], language: Language) -> list[tuple[Word, list[Answer]]]:
    """Group the answers by the first word that is still to be played, in alphabetical order."""
    in_order = sorted(answers, key=lambda a: [(language.sort_key(w), w) for w in a.words])
    return [(word, list(group)) for word, group in groupby(in_order, lambda a: a.found[0])]


def name_of(board: Board, source: Source) -> str:
    """Return what text that leaves the site calls a board: its date if it has one, or its sides."""
    if not (source.puzzle and source.puzzle.is_dated):
        return board.title
    day = date_format(source.puzzle.day, "M j, Y")
    return day if source.puzzle.is_official else f"the solver\u2019s board of {day}"


def count_in_words(result: Result, source: Source) -> str:
    """Say how many answers there are, and whose count that is, for text that leaves the site."""
    count = counted(result.total or 0, "answer")
    if result.word_count:
        count += f" of {counted(result.word_count, 'word')}"
    return count if source.is_official else f"{count} in the solver\u2019s word list"


def filters_in_use(query: Query) -> list[str]:
    """Name each condition by which the player has narrowed the answers."""
    filters = {
        f"starting with {in_capitals(' '.join(query.played))}": query.played,
        f"with {in_capitals(query.containing)}": query.containing,
        f"without {in_capitals(', '.join(query.exclude))}": query.exclude,
        "with safe words only": query.only_safe,
    }
    return [phrase for phrase, is_set in filters.items() if is_set]


def as_text(board: Board, source: Source, query: Query, result: Result) -> str:
    """Return a title with the count and the filters, a line for each first word, and a key."""

    def marked(word: Word) -> str:
        return in_capitals(word.text) + MARKS.get(source.caveat(word), "")

    names = dict.fromkeys([name_of(board, source), board.title])
    scope = [count_in_words(result, source), *filters_in_use(query)]
    lines = []
    for first, group in by_first_word((a for a in result.answers if a.found), source.language):
        start = " ".join([*map(in_capitals, group[0].played), marked(first)])
        rests = (" ".join(map(marked, a.found[1:])) + (" ★" if a.is_perfect else "") for a in group)
        lines.append(f"{start}: {', '.join(rests)}".strip(": "))
    body = "".join(f"{line}\n" for line in lines)
    key = [f"{mark} {sense}" for sense, mark in (MARKS | {"perfect": "★"}).items() if mark in body]
    text = f"Letter Boxed, {', '.join(names)}: {', '.join(scope)}\n\n{body}"
    if key:
        text += f"\nKey: {', '.join(key)}\n"
    if result.has_more:
        text += f"These are the shortest {len(result.answers):,} of {result.total:,} answers.\n"
    return text


def trust_notes(source: Source, unlisted: Iterable[str]) -> list[str]:
    return [
        f"{in_capitals(word)} is not in {source.in_words}, so it is taken on trust."
        for word in unlisted
    ]


def typo_warning(source: Source, query: Query, result: Result) -> str:
    """Return a warning if a board like the game's takes more words here than the game's do."""
    is_whole_board = not (query.played or query.exclude or query.one_more)
    takes_more = result.word_count is None or result.word_count > GAME_WORDS
    if not (source.stands_in_for_the_game and is_whole_board and takes_more):
        return ""
    return (
        "The game\u2019s boards have a two-word answer. If this is one of them, "
        "a letter may be mistyped, or our list may lack a word."
    )


def answers_reply(board: Board, source: Source, result: Result, limit: int | None) -> Reply:
    """Return the object that the API and the command give for a board."""
    body = {
        "board": str(board),
        "list": source.name,
        "word_count": result.word_count,
        "total": result.total,
        "answers": [_answer(answer) for answer in result.answers[:limit]],
        "safe": _answer(result.safe) if result.safe else None,
        "familiar": _answer(result.familiar) if result.familiar else None,
    }
    optional = {
        "reason": result.reason,
        "notes": board.notes() + trust_notes(source, result.unlisted),
    }
    return body | {key: value for key, value in optional.items() if value}


def _answer(answer: Answer) -> Reply:
    return {
        "words": list(answer.words),
        "letters": answer.letters,
        "tier": answer.tier.label,
        "familiarity": answer.familiarity.label,
        "flagged": answer.is_flagged,
        "perfect": answer.is_perfect,
    }
