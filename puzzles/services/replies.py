"""The objects that the API returns and the commands print. Scripts rely on their keys."""

from typing import Any

from puzzles.models import Puzzle
from puzzles.services.notes import trust_notes
from puzzles.solving.sources import Source
from solver.engine.answers import Answer, Result
from solver.engine.board import Board
from solver.engine.making import MadeBoard
from solver.meanings.clues import clues_for
from solver.meanings.definitions import define

Reply = dict[str, Any]


def answers_reply(board: Board, source: Source, result: Result) -> Reply:
    body = {
        "board": str(board),
        "list": source.name,
        "word_count": result.word_count,
        "total": result.total,
        "answers": [_answer(answer) for answer in result.answers],
        "safe": _answer(result.safe) if result.safe else None,
        "familiar": _answer(result.familiar) if result.familiar else None,
    }
    optional = {
        "reason": result.reason,
        "notes": board.notes() + trust_notes(source, result.unlisted),
    }
    return body | {key: value for key, value in optional.items() if value}


def puzzle_reply(puzzle: Puzzle, *, spoil: bool) -> Reply:
    body = {
        "date": puzzle.day.isoformat(),
        "board": puzzle.sides,
        "kind": puzzle.kind,
        "par": puzzle.par,
    }
    return body | {"editor": list(puzzle.editor_words) or None} if spoil else body


def words_reply(board: Board, source: Source, words: list[str]) -> Reply:
    return {"board": str(board), "list": source.name, "total": len(words), "words": words}


def made_board_reply(made: MadeBoard) -> Reply:
    return {"board": str(made.board), "words": list(made.words), "difficulty": str(made.difficulty)}


def definition_reply(word: str) -> Reply:
    (definition,), (clue,) = define([word]), clues_for([word])
    meanings = []
    for meaning in definition.meanings:
        # SAW is first a form of SEE, so its meaning as a tool must say that it is not.
        aside = "" if meaning.headword == definition.headword else f"(as {meaning.headword}) "
        meanings.append({"part": meaning.part.label, "text": aside + meaning.text})
    return {"word": word, "headword": definition.headword, "meanings": meanings, "clue": clue}


def _answer(answer: Answer) -> Reply:
    return {
        "words": list(answer.words),
        "letters": answer.letters,
        "tier": answer.tier.label,
        "familiarity": answer.familiarity.label,
        "flagged": answer.is_flagged,
    }
