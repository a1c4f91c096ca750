"""Finding the board or the puzzle that a visitor means. Nothing here writes to the database."""

from collections.abc import Callable
from datetime import date

from puzzles import gameday
from puzzles.dates import parse_date
from puzzles.models import Puzzle
from puzzles.services.daily import todays_puzzle
from puzzles.solving.sources import Source, find_source, lists_that_suit
from solver.engine.board import Board
from solver.engine.errors import InputError
from solver.engine.languages import in_capitals
from solver.engine.spelling import MAX_BOARD_TEXT, parse_board
from solver.models import WordList
from solver.wording import listed


class NoPuzzleError(InputError):
    """The site has no puzzle for the day that was asked for."""


class MissingLettersError(InputError):
    """The chosen list's alphabet lacks letters of the board. `others` are lists that have them."""

    def __init__(self, board: Board, source: Source, others: list[WordList]) -> None:
        super().__init__(board, source, others)
        self.board, self.others, language = board, others, source.language
        letters = listed(in_capitals(language.lacking(board.letters)))
        self.cause = (
            f"The word list “{source.name}” lacks {letters}: "
            f"it is in {language}, where a letter is from {language.alphabet_name}."
        )

    def __str__(self) -> str:
        names = ", ".join(word_list.name for word_list in self.others)
        return self.cause + f" The lists with these letters are: {names}." * bool(names)


def find_board(text: str) -> Board:
    """Return the board with these sides, or that of a day: today, yesterday or a date."""
    day = parse_date(text) if len(text) <= MAX_BOARD_TEXT else None
    return puzzle_on(day).board if day else parse_board(text)


def fit_to_list(board: Board, source_for: Callable[[Board], Source]) -> tuple[Board, Source]:
    """Return the board, folded as the chosen list is, and the source of its words.

    A letter that the list's language never writes is not folded if another list has it, or if its
    base is on the board too.
    """
    source = source_for(board)
    language = source.language
    if language.spells(board.letters):
        return board, source
    folded = language.fold(board.letters)
    is_meant_as_it_is = len(set(folded)) < len(folded) or lists_that_suit(board)
    if not language.spells(folded) or (is_meant_as_it_is and not language.writes(board.letters)):
        others = [
            each for each in WordList.objects.visible() if each.language.writes(board.letters)
        ]
        raise MissingLettersError(board, source, others)
    return fit_to_list(parse_board(language.fold(str(board))), source_for)


def open_board(text: str, list_name: str) -> tuple[Board, Source]:
    """Return the board that a visitor means, and the list of that name or else its usual one."""
    return fit_to_list(
        find_board(text), lambda board: find_source(Puzzle.objects.find(board), list_name)
    )


def puzzle_on(day: date) -> Puzzle:
    """Return the day's official puzzle, or else its daily board."""
    of_that_day = Puzzle.objects.visible().dated().filter(day=day)
    if puzzle := todays_puzzle() if day == gameday.today() else of_that_day.first():
        return puzzle
    raise NoPuzzleError(f"This site has no puzzle for {day}.")


def neighbours(first: date, last: date) -> tuple[Puzzle | None, Puzzle | None]:
    """Return the puzzles of the days just before and just after a span of days."""
    dated = Puzzle.objects.visible().dated()
    after = dated.filter(day__gt=last).order_by("day", "-kind")
    return dated.filter(day__lt=first).first(), after.first()
