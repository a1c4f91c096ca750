"""A class's words, the worksheets that are made from them, and the address that keeps a set."""

import json
import re
import zlib
from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from random import Random
from typing import NamedTuple

from django.urls import reverse
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode

from puzzles.making import pool_of
from puzzles.sources import Source
from puzzles.turns import Job
from solver.engine.board import Board, check_chain, missing_letters
from solver.engine.errors import Budget, InputError
from solver.engine.languages import LANGUAGES, Language, in_capitals
from solver.engine.lexicon import Lexicon
from solver.engine.making import Chain, MadeBoard, assess, why_unusable
from solver.engine.spelling import RUN, parse_board
from solver.meanings.clues import clues_for
from solver.meanings.definitions import Meaning, define
from solver.models import WordList
from solver.offensive import is_offensive
from solver.pastes import MAX_VOCABULARY, Paste
from solver.tables import is_mostly

MAX_BOARDS = MAX_VOCABULARY  # in a set
MAX_TOKEN_LENGTH = 3700  # so that the address passes any server
MAX_TOKEN_BYTES = 64 * 1024  # unpacked
COMPRESSED = b"x\xda"
TOKEN_FIELDS = ("words", "difficulty", "seed", "vocabulary", "count", "passed_over")
SMALLEST_BANK, LARGEST_BANK = 8, 16
BLOCKED = "blocked on this site"
EXAMPLE = Board(("fe", "ia", "sr", "ht")), ("fish", "heart")
# The letters that some alphabet has besides A to Z. Folding one would misspell a pupil's word.
OWN_LETTERS = {letter for language in LANGUAGES.values() for letter in language.own_letters}


class Line(NamedTuple):
    entry: str
    clue: str
    why_left_out: str


class SheetClue(NamedTuple):
    word: str
    text: str  # empty if there is no clue
    meaning: Meaning | None = None  # the clue's source, unless the teacher wrote the clue


@dataclass
class Vocabulary:
    """A pasted list, sorted into the words that a board could have and the rest."""

    paste: Paste = field(default_factory=Paste)
    clues: dict[str, str] = field(default_factory=dict)  # by word; the teacher's, or empty
    left_out: dict[str, str] = field(default_factory=dict)  # each with the reason
    foreign: list[str] = field(default_factory=list)  # entries with letters that the list lacks

    @classmethod
    def of(cls, paste: Paste, source: Source) -> "Vocabulary":
        vocabulary, language = cls(paste), source.language
        for entry, clue in paste.clues.items():
            word = language.fold(entry)
            if foreign := [c for c in entry if c in OWN_LETTERS and not language.writes(c)]:
                why = f"{language} has no {in_capitals(foreign[0])}"
                vocabulary.foreign.append(entry)
            elif not language.spells(word):
                why = "more than one word" if " " in word else "not letters alone"
            elif word in vocabulary.clues:
                why = f"on a board it is the same as another word, {in_capitals(word)}"
            else:
                why = why_unusable(word) or (BLOCKED if is_blocked(word, source) else "")
            if why:
                vocabulary.left_out[entry] = why
            else:
                vocabulary.clues[word] = clue
        return vocabulary

    def better_lists(self) -> list[WordList]:
        """Return the lists on offer that can spell most of what the chosen one cannot."""
        words = [w for entry in self.foreign for w in RUN.findall(entry) if not w.isascii()]
        lists = WordList.objects.visible() if words else ()
        return [each for each in lists if is_mostly(each.language.writes, words)]

    def account(self, language: Language, used: Container[str], why_unused: str) -> list[Line]:
        """Return what became of each entry, in the order of the paste."""
        lines = []
        for entry, clue in self.paste.clues.items():
            why = "" if language.fold(entry) in used else why_unused
            lines.append(Line(entry, clue, self.left_out.get(entry, why)))
        return lines


def is_blocked(word: str, source: Source) -> bool:
    """Return whether staff have blocked a word, or the list leaves it out as offensive."""
    if word in source.rulings:
        return source.rulings[word] is None
    return is_offensive(word, source.language) and not source.lexicon.word(word)


@dataclass(frozen=True)
class Sheet:
    """What the page and the paper show of one board."""

    made: MadeBoard
    source: Source
    vocabulary: Vocabulary
    others: list[str]  # the words of every key in the set

    @property
    def blocked(self) -> list[str]:
        return [word for word in self.made.words if is_blocked(word, self.source)]

    @property
    def unlisted(self) -> list[str]:
        """The key's words that are taken on trust."""
        lexicon, blocked = self.source.lexicon, self.blocked
        return [w for w in self.made.words if not lexicon.word(w) and w not in blocked]

    @property
    def play_url(self) -> str:
        """The pupils' link. It names the list, as the default may change once it is printed."""
        query = {"list": self.source.name, "made": "1"}
        if self.unlisted:
            query["own"] = urlsafe_base64_encode(" ".join(self.unlisted).encode())
        return reverse("play", args=[self.made.board], query=query)

    @cached_property
    def clues(self) -> list[SheetClue]:
        """Return each word of the key with its clue. The teacher's comes before ours."""
        clues, words = [], self.made.words
        for word, ours in zip(words, clues_for(words, self.source.language), strict=True):
            own = RUN.sub(self._blanked, self.vocabulary.clues.get(word, ""))
            clues.append(SheetClue(word, *ours) if ours and not own else SheetClue(word, own))
        return clues

    def _blanked(self, run: re.Match[str]) -> str:
        """Return a blank for a word of the key or its plural, however the clue accents it."""
        blanks = {word + end: f"___{end}" for end in ("es", "s", "") for word in self.made.words}
        return blanks.get(self.source.language.fold(run[0]), run[0])

    def clue_meanings(self) -> list[Meaning]:
        return [clue.meaning for clue in self.clues if clue.meaning]

    @cached_property
    def key_meanings(self) -> dict[str, Meaning]:
        """Return the likeliest meaning of each word for which the teacher gave no clue."""
        words = [word for word in self.made.words if not self.vocabulary.clues.get(word)]
        definitions = define(words, self.source.language)
        return {word: meanings[0] for word, meanings in definitions if meanings}

    def word_bank(self) -> list[str]:
        """Return the key's words among others of the set. A small set needs decoys too."""
        chance = Random(str(self.made.board))
        others = chance.sample(self.others, len(self.others))
        bank = list(dict.fromkeys([*self.made.words, *others]))[:LARGEST_BANK]
        if len(bank) < SMALLEST_BANK:
            decoys = (word for word in self._decoys(chance) if word not in bank)
            bank += [*islice(decoys, SMALLEST_BANK - len(bank))]
        return sorted(bank, key=self.source.language.sort_key)

    def _decoys(self, chance: Random) -> Iterator[str]:
        """Yield familiar words that the board allows, first those as long as a word of the key."""
        pool = pool_of(self.source.lexicon)
        words = pool.candidates.playable_words(self.made.board)
        chance.shuffle(words)
        words.sort(key=lambda word: min(abs(len(word) - len(key)) for key in self.made.words))
        return (word for word in words if word in pool)


def assessment(answers: dict[Board, Chain], source: Source) -> Job[list[MadeBoard]]:
    """Return the job of finding each board's difficulty and best answer, by today's list.

    It is not remembered, so that each view of a set is charged: to draw a set is most of the work.
    """

    def assess_all(lexicon: Lexicon, budget: Budget) -> list[MadeBoard]:
        return [assess(board, words, lexicon, budget) for board, words in answers.items()]

    return Job(source, assess_all, answers, is_remembered=False)


def token_of(values: dict[str, str], answers: dict[Board, Chain]) -> str:
    """Pack the form's values and each board's answer for an address, as the site stores no set.

    A browser prints the address at the foot of every sheet, so this hides the answers from a
    pupil's eye. People keep these addresses, so a later release must still read them.
    """
    lines = [" ".join((str(board), *words)) for board, words in answers.items()]
    packed = json.dumps([[values[name] for name in TOKEN_FIELDS], lines], ensure_ascii=False)
    token = urlsafe_base64_encode(zlib.compress(packed.encode(), level=9))
    if len(token) > MAX_TOKEN_LENGTH:
        raise InputError("That is too much for one set. Shorten the clues, or make two sets.")
    return token


def read_token(token: str) -> tuple[dict[str, str], dict[Board, Chain]]:
    """Return the values of the form that made a set, and each board's answer."""
    try:
        values, lines = _unpacked(urlsafe_base64_decode(token))
        answers = {parse_board(slug): tuple(words) for slug, *words in map(str.split, lines)}
        for board, words in answers.items():
            check_chain(board, words)
            if board.notes() or missing_letters(board, words):
                raise ValueError("the site did not make this")
        if not 1 <= len(answers) <= MAX_BOARDS:
            raise ValueError("the site did not make this")
        values = [*values, ""][: len(TOKEN_FIELDS)]  # addresses before data format 6 lack the last
        return dict(zip(TOKEN_FIELDS, map(str, values), strict=True)), answers
    except (TypeError, ValueError, RecursionError, zlib.error):
        raise InputError("This address is damaged. Was part of it left out?") from None


def _unpacked(data: bytes) -> tuple[list[str], list[str]]:
    if data.startswith(COMPRESSED):
        stream = zlib.decompressobj()
        values, lines = json.loads(stream.decompress(data, MAX_TOKEN_BYTES))
        is_whole = stream.eof
    else:  # an address of data format 3 or before: the values, and a line for each board
        head, *lines, end = data.decode().split("\n")
        *others, vocabulary = head.split(",")
        values, is_whole = [*others, vocabulary.replace(" ", "\n"), str(len(lines))], not end
    if not is_whole:
        raise ValueError("it is cut short")
    return values, lines
