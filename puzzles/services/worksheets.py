"""A set of made boards, kept whole in its own address. The site stores none.

A browser prints the address at the foot of every sheet, so its text is packed into a token.
That hides the answers from a pupil's eye. It is no secret from a program.
"""

from dataclasses import dataclass

from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode

from puzzles.services.making import BoardSpec
from puzzles.solving import recent
from puzzles.solving.recent import Meter
from puzzles.solving.sources import Source
from solver.engine.board import Board, check_chain, missing_letters
from solver.engine.errors import InputError
from solver.engine.making import Chain, MadeBoard, assess
from solver.engine.spelling import parse_board

MAX_BOARDS = 12
# The parameters of the form that made the set, in their order in a token.
# People keep these addresses, so a later release must still read a token of these four.
RECIPE = ("words", "difficulty", "seed", "vocabulary")


@dataclass(frozen=True)
class Worksheets:
    answers: dict[Board, Chain]
    recipe: dict[str, str]

    @classmethod
    def of(cls, boards: list[MadeBoard], spec: BoardSpec) -> "Worksheets":
        values = (" ".join(spec.words), spec.difficulty or "", spec.seed, " ".join(spec.vocabulary))
        recipe = dict(zip(RECIPE, map(str, values), strict=True))
        return cls({made.board: made.words for made in boards}, recipe)

    @classmethod
    def from_token(cls, token: str) -> "Worksheets":
        try:
            head, *lines, end = urlsafe_base64_decode(token).decode().split("\n")
            if end or not 1 <= len(lines) <= MAX_BOARDS:
                raise ValueError("it is cut short")
            recipe = dict(zip(RECIPE, head.split(","), strict=True))
            return cls(dict(map(_board_and_answer, lines)), recipe)
        except ValueError:
            raise InputError("This address is damaged. Was part of it left out?") from None

    @property
    def token(self) -> str:
        lines = [" ".join((str(board), *words)) for board, words in self.answers.items()]
        text = "\n".join([",".join(self.recipe.values()), *lines, ""])
        return urlsafe_base64_encode(text.encode())

    def assessed(self, source: Source, meter: Meter) -> list[MadeBoard]:
        """Return each board with its difficulty and its best answer, by the list as it is now."""
        return recent.remembered(
            recent.key_of("worksheets", source.stamp, self.answers),
            source,
            lambda lexicon, budget: [
                assess(*each, lexicon, budget) for each in self.answers.items()
            ],
            meter,
        )


def _board_and_answer(line: str) -> tuple[Board, Chain]:
    slug, *words = line.split(" ")
    board = parse_board(slug)
    check_chain(board, words)
    if board.notes() or missing_letters(board, words):
        raise ValueError("the site did not make this")
    return board, tuple(words)
