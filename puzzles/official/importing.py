"""Storing official puzzles. Each goes in whole or not at all, and no bad file stops the rest."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from django.db import IntegrityError, transaction

from puzzles.models import Puzzle
from puzzles.official.finding import File
from puzzles.official.reading import OfficialPuzzle, read_puzzle
from puzzles.solving.results import refresh
from solver.engine.errors import InputError
from solver.models import Evidence, WordList


@dataclass
class Outcome:
    stored: list[int] = field(default_factory=list)  # ids
    unchanged: list[int] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        return (
            f"{len(self.stored):,} imported, {len(self.unchanged):,} already there, "
            f"{len(self.failures):,} refused."
        )


def import_files(files: Iterable[File]) -> Outcome:
    WordList.objects.default()  # refuses before anything is stored, if nothing could be solved
    outcome = Outcome()
    for file in files:
        try:
            puzzle, changed = store(read_puzzle(file.read()))
        except InputError as error:
            outcome.failures.append(f"{file.name}: {error}")
        except IntegrityError:
            outcome.failures.append(f"{file.name}: Another import is storing a puzzle of its date.")
        else:
            (outcome.stored if changed else outcome.unchanged).append(puzzle.pk)
    # Solved last, or each piece of evidence would have the default list indexed again.
    # The unchanged ones too, in case an earlier import was cut short before this point.
    refresh(outcome.stored + outcome.unchanged)
    return outcome


@transaction.atomic
def store(official: OfficialPuzzle) -> tuple[Puzzle, bool]:
    """The puzzle, and whether it changed. A later file may add facts, but never takes any away."""
    board = official.board
    puzzle, _ = Puzzle.objects.select_for_update().get_or_create(identity=board.identity)
    _refuse_conflicts(puzzle, official)
    before = _facts(puzzle)
    if not puzzle.is_official:
        puzzle.is_official, puzzle.day, puzzle.sides = True, official.day, str(board)
    puzzle.par = official.par or puzzle.par
    puzzle.editor_answer = " ".join(official.editor_answer) or puzzle.editor_answer
    if official.dictionary and not puzzle.evidence:
        words = " ".join(official.dictionary)
        puzzle.evidence = Evidence.objects.create(board=str(board), words=words)
    changed = _facts(puzzle) != before
    if changed:
        puzzle.save()
    return puzzle, changed


def _facts(puzzle: Puzzle) -> tuple[object, ...]:
    return puzzle.is_official, puzzle.par, puzzle.editor_answer, puzzle.evidence_id


def _refuse_conflicts(puzzle: Puzzle, official: OfficialPuzzle) -> None:
    way_out = "To replace that puzzle, delete it first."
    if puzzle.is_official and puzzle.day != official.day:
        raise InputError(f"Its board is already the puzzle of {puzzle.day}. {way_out}")
    if other := Puzzle.objects.official().filter(day=official.day).exclude(pk=puzzle.pk).first():
        raise InputError(f"The puzzle of {official.day} is already {other}. {way_out}")
    stored = tuple(puzzle.evidence.words.split()) if puzzle.evidence else ()
    if stored and official.dictionary and stored != official.dictionary:
        raise InputError(f"It was imported before with another dictionary. {way_out}")
