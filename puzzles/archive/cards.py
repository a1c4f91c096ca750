"""What the archive shows of each puzzle, all from its stored row."""

from datetime import date
from typing import Any

from puzzles.board.drawing import draw
from puzzles.models import Kind, Puzzle
from puzzles.wording import counted, short_date


def card(puzzle: Puzzle, today: date, hides_answers: bool) -> dict[str, Any]:
    is_veiled = puzzle.day >= today or puzzle.best_is_flagged
    is_spoiled = not (is_veiled or hides_answers)
    board, answers = puzzle.board, puzzle.get_absolute_url()
    play = f"{answers}play/"
    return {
        "puzzle": puzzle,
        "title": board.title,
        "drawing": draw(
            board, tuple(puzzle.best_answer.split()) if is_spoiled else (), arrows=False
        ),
        "address": answers if is_spoiled else play,
        "play": play,
        "answers": answers,
        "origin": f"{Kind(puzzle.kind).label} · {short_date(puzzle.day)}",
        "is_veiled": is_veiled,
        "best": "" if hides_answers else puzzle.best_answer.upper(),
        "count": "" if hides_answers else _count(puzzle),
    }


def _count(puzzle: Puzzle) -> str:
    if not puzzle.answer_count:
        return "Open the puzzle to solve it."
    if puzzle.answer_count == "0":
        return "No answer."
    words = puzzle.word_count or len(puzzle.best_answer.split())
    count = f"{counted(int(puzzle.answer_count), 'answer')} of {counted(words, 'word')}"
    return count if puzzle.evidence_id else f"An estimated {count}"
