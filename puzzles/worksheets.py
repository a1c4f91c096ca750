"""A class's words, and the worksheets that are made from them."""

import re
from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice
from random import Random
from statistics import mean
from typing import NamedTuple

import segno
from django.urls import reverse
from django.utils.functional import cached_property
from markupsafe import Markup

from puzzles.making import pool_of
from puzzles.search_jobs import Job
from puzzles.sheet_links import SheetKey, sheet_token_of
from puzzles.word_sources import Source
from solver.engine.board import Board
from solver.engine.errors import Budget
from solver.engine.languages import LANGUAGES, Language, in_capitals
from solver.engine.lexicon import Lexicon
from solver.engine.making import Chain, MadeBoard, assess, why_unusable
from solver.engine.spelling import RUN
from solver.meanings.clues import clues_for
from solver.meanings.definitions import Meaning
from solver.models import WordList
from solver.offensive import is_offensive
from solver.readers.pastes import Paste
from solver.readers.tables import is_mostly

BOARDS_A_PAGE = 4
LINES_A_BOARD = 3  # of words without a board, that take as much room as a board
SMALLEST_BANK, LARGEST_BANK = 8, 16  # the second is for a large board's page
SHORT_CLUE = 40  # characters, which take one line
LONG_BANK = 40  # words, past which the bank takes the room of two boards
BLOCKED = "blocked on this site"
EXAMPLE = Board(("fe", "ia", "sr", "ht")), ("fish", "heart")
# The letters that some alphabet has besides A to Z. Folding one would misspell a pupil's word.
OWN_LETTERS = {letter for language in LANGUAGES.values() for letter in language.own_letters}


class ShownRow(NamedTuple):
    """A row of the teacher's list, with what became of it."""

    word: str
    clue: str
    is_ticked: bool
    our_clue: str = ""  # which stands in if the teacher gives none
    why_no_board: str = ""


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

    def rows(self, language: Language, whys: Mapping[str, str]) -> list[ShownRow]:
        """Return the rows to edit. `whys` has the reason for each word that has no board."""
        shown = []
        for word, clue, is_ticked in self.paste.rows:
            (ours,) = clues_for([language.fold(word)], language)
            why = whys.get(word, "") if is_ticked else ""
            shown.append(ShownRow(word, clue, is_ticked, ours.text if ours else "", why))
        return shown

    def without_a_board(self, language: Language, used: Container[str], why: str) -> dict[str, str]:
        """Return each entry that is in no key, with the reason, which for a usable one is `why`."""
        unused = (entry for entry in self.paste.clues if language.fold(entry) not in used)
        return dict.fromkeys(unused, why) | self.left_out


def sheet_clues(words: Chain, teachers: Mapping[str, str], language: Language) -> list[SheetClue]:
    """Return each word with its clue. The teacher's comes before ours, with these words blanked."""
    folded = [language.fold(word) for word in words]
    blanks = {word + end: f"___{end}" for end in ("es", "s", "") for word in folded}
    clues = []
    for word, ours in zip(words, clues_for(folded, language), strict=True):
        own = RUN.sub(lambda run: blanks.get(language.fold(run[0]), run[0]), teachers.get(word, ""))
        own = re.sub(re.escape(word), "___", own, flags=re.IGNORECASE) if " " in word else own
        clues.append(SheetClue(word, *ours) if ours and not own else SheetClue(word, own))
    return clues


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
    number: int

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
        teachers = {clue.word: clue.text for clue in self.clues if not clue.meaning}
        token = sheet_token_of(SheetKey(self.made.words, teachers))
        query = {"list": self.source.name, "made": "1", "sheet": token}
        return reverse("play", args=[self.made.board], query=query)

    @cached_property
    def clues(self) -> list[SheetClue]:
        return sheet_clues(self.made.words, self.vocabulary.clues, self.source.language)

    def word_bank(self, others: list[str], most: int | None = None) -> list[str]:
        """Return the key's words among others of the set. A small set needs decoys too."""
        chance = Random(str(self.made.board))
        bank = list(dict.fromkeys([*self.made.words, *chance.sample(others, len(others))]))[:most]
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


class Page(NamedTuple):
    """One side of a pupil's paper."""

    sheets: list[Sheet]
    lines: list[SheetClue]  # of the words that have no board
    bank: list[str]  # a page with a bank has the rules too


def pages_of(sheets: list[Sheet], lines: list[SheetClue], *, is_large: bool) -> list[Page]:
    """Lay a set out with four boards to a page, or one. The words without a board come last."""
    words = [word for sheet in sheets for word in sheet.made.words]
    if is_large:
        pages = [Page([sheet], [], sheet.word_bank(words, LARGEST_BANK)) for sheet in sheets]
        room = 0
    else:
        bank = sheets[0].word_bank([*words, *(line.word for line in lines)])
        first = BOARDS_A_PAGE // 2 if len(bank) > LONG_BANK else BOARDS_A_PAGE
        starts = range(first, len(sheets), BOARDS_A_PAGE)
        pages = [Page(sheets[:first], [], bank)]
        pages += [Page(sheets[n : n + BOARDS_A_PAGE], [], []) for n in starts]
        free = (BOARDS_A_PAGE if starts else first) - len(pages[-1].sheets)
        clues = [*lines, *(clue for sheet in pages[-1].sheets for clue in sheet.clues)]
        if starts and mean(len(clue.text) for clue in clues) <= SHORT_CLUE:
            free += 2  # in the room that the rules take on the first page
        room = free * LINES_A_BOARD
    pages[-1].lines.extend(lines[:room])
    most = BOARDS_A_PAGE * LINES_A_BOARD
    return pages + [Page([], lines[n : n + most], []) for n in range(room, len(lines), most)]


def qr_code(address: str) -> Markup:
    """Return the address as an SVG image, which takes its size from the page's style."""
    return Markup(segno.make_qr(address).svg_inline(omitsize=True, border=2, light="#fff"))


def assessment(answers: dict[Board, Chain], source: Source) -> Job[list[MadeBoard]]:
    """Return the job of finding each board's difficulty and best answer, by today's list.

    It is not remembered, so that each view of a set is charged: to draw a set is most of the work.
    """

    def assess_all(lexicon: Lexicon, budget: Budget) -> list[MadeBoard]:
        return [assess(board, words, lexicon, budget) for board, words in answers.items()]

    return Job(source, assess_all, answers, is_remembered=False)
