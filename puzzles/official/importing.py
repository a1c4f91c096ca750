"""Importing official puzzles from paths, addresses and uploads.

Each puzzle goes in whole or not at all, and no bad file stops the rest.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from django.db import IntegrityError, transaction
from django.db.models import Q

from puzzles.models import Kind, Puzzle, Solution
from puzzles.official.downloads import fetch
from puzzles.official.files import KEYS_SHOWN, File, OfficialPuzzle, read_puzzles
from puzzles.solving import solve_batch, stale_puzzles
from solver.engine.errors import InputError
from solver.engine.languages import ENGLISH, listed
from solver.indexes import machine_lock
from solver.lexicons import is_whole_dictionary, publish_changes
from solver.models import EditorsAnswer, Evidence, WordList
from solver.readers import files
from solver.readers.spreadsheets import is_spreadsheet
from solver.readers.tables import printable

MAX_PUZZLE_BYTES = 64 * files.MEGABYTE
MAX_ZIP_BYTES = 512 * files.MEGABYTE

BATCH_SIZE = 50  # in one transaction, for which on SQLite every other writer waits
WAY_OUT = "To replace that puzzle, delete it first."
REPLACED = "This copy has the game\u2019s dictionary, so it has replaced the stored one."
NOT_READ = (
    "Nothing was read from {}, here or in the puzzles that follow. The editor's answer is read "
    "from “solution”, the par from “par”, and in JSON the dictionary from “dictionary”."
)


def files_at(location: str) -> list[File]:
    """Return a file, every file under a folder, or what an address serves. Zips stay whole."""
    if location.lower().startswith(("http://", "https://")):
        return [File(location, partial(fetch, location))]
    root = Path(location)
    if not root.is_dir():
        return [File(location, partial(files.read_path, root))]
    paths = [path for path in sorted(root.rglob("*")) if path.is_file()]
    paths = [path for path in paths if not files.is_clutter(path.relative_to(root).as_posix())]
    if not paths:
        return [_unreadable_file(location, InputError("The folder has no files."))]
    return [File(str(path), partial(files.read_path, path)) for path in paths]


def _unpack(file: File) -> list[File]:
    """Return the files in a zip, or else the file itself."""
    try:
        data = file.read()
        if not files.is_zip(data) or is_spreadsheet(data):
            return [File(file.name, partial(files.decompress, data, MAX_PUZZLE_BYTES))]
        archive = files.Zip(data)
        if not archive.members:
            raise InputError("The zip has no files.")
        if sum(member.file_size for member in archive.members) > MAX_ZIP_BYTES:
            raise InputError(f"Unpacked, the zip is over {files.in_megabytes(MAX_ZIP_BYTES)}.")
    except InputError as error:
        return [_unreadable_file(file.name, error)]
    return [
        File(f"{file.name}: {member.filename}", partial(archive.read, member, MAX_PUZZLE_BYTES))
        for member in archive.members
    ]


def puzzle_files(given: Iterable[File]) -> Iterator[File]:
    for file in given:
        yield from _unpack(file)


def _unreadable_file(name: str, error: InputError) -> File:
    def read() -> bytes:
        raise error

    return File(name, read)


class Entry(NamedTuple):
    name: str
    official: OfficialPuzzle
    is_only_mentioned: bool = False  # by the next day's file, so it may only fill a gap
    is_cut_off: bool = False  # whether its dictionary seems to be


@dataclass
class ImportOutcome:
    stored: list[int] = field(default_factory=list)  # ids
    unchanged: list[int] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)

    @property
    def ids(self) -> list[int]:
        return self.stored + self.unchanged

    def __str__(self) -> str:
        return (
            f"{len(self.stored):,} imported, {len(self.unchanged):,} already there, "
            f"{len(self.failures):,} refused."
        )


def import_files(given: Iterable[File]) -> ImportOutcome:
    """Store the files' puzzles, and solve the first few. Upkeep solves the rest."""
    with machine_lock("import", wait=True):
        outcome = store_files(given)
        publish_changes()
    solve_batch(stale_puzzles().filter(pk__in=outcome.ids[:BATCH_SIZE]))
    return outcome


def store_files(given: Iterable[File]) -> ImportOutcome:
    """Store the files' puzzles. The word lists learn from them once the caller publishes."""
    WordList.objects.default()  # refuses before anything is stored, if nothing could be solved
    outcome = ImportOutcome()
    entries = _entries(given, outcome)
    while batch := list(islice(entries, BATCH_SIZE)):
        try:
            stored = _store(batch)
        except IntegrityError:  # another import has stored some of these, so compare again
            stored = _store(batch)
        for name, values in vars(stored).items():
            getattr(outcome, name).extend(values)
    return outcome


def _entries(given: Iterable[File], outcome: ImportOutcome) -> Iterator[Entry]:
    """Yield each file's own puzzles, and last the earlier puzzles that the files mention."""
    mentioned = []
    named: set[str] = set()
    for name, puzzle in chain.from_iterable(map(read_puzzles, given)):
        if isinstance(puzzle, InputError):
            outcome.failures.append(f"{name}: {puzzle}")
        else:
            if unread := [key for key in puzzle.unread if key not in named][:KEYS_SHOWN]:
                named.update(puzzle.unread)
                keys = listed(f"“{printable(key)}”" for key in unread)
                outcome.notices.append(f"{name}: {NOT_READ.format(keys)}")
            outcome.notices += [f"{name}: {note} Check its sides." for note in puzzle.board.notes()]
            # Found out here, as on SQLite every writer waits while a batch is being stored.
            is_cut_off = puzzle.words and not is_whole_dictionary(puzzle.board, puzzle.dictionary)
            yield Entry(name, puzzle, is_cut_off=bool(is_cut_off))
            mentioned += [Entry(name, puzzle.day_before, True)] if puzzle.day_before else []
    yield from mentioned


class Decision(Enum):
    ADD = auto()  # a new puzzle, or new facts about a stored one
    KEEP = auto()  # what is stored already has all that the file says
    REPLACE = auto()  # the puzzle that was typed for that day gives way to the game's own file
    REFUSE = auto()


def decide(entry: Entry, of_that_board: Puzzle, of_that_day: Puzzle | None) -> tuple[Decision, str]:
    """Return what to do with a file's puzzle, and how it contradicts what is stored, if it does."""
    official = entry.official
    if entry.is_only_mentioned and (of_that_board.is_official or of_that_day):
        return Decision.KEEP, ""
    if conflict := _conflict(official, of_that_board, of_that_day):
        is_the_games_own = official.words and (official.editor_answer or not entry.is_cut_off)
        wins = is_the_games_own and of_that_day and _was_only_typed(of_that_day, of_that_board)
        return Decision.REPLACE if wins else Decision.REFUSE, conflict
    return Decision.ADD if _has_news(official, of_that_board) else Decision.KEEP, ""


@transaction.atomic
def _store(batch: list[Entry]) -> ImportOutcome:
    """Carry out the decision on each entry. A later entry sees what the earlier ones have added."""
    same_board = Q(identity__in=[entry.official.board.identity for entry in batch])
    same_day = Q(kind=Kind.OFFICIAL, day__in=[entry.official.day for entry in batch])
    rows = Puzzle.objects.select_for_update(of=["self"]).select_related("evidence")
    by_board = {p.identity: p for p in rows.filter(same_board | same_day).order_by("pk")}
    by_day = {puzzle.day: puzzle for puzzle in by_board.values() if puzzle.is_official}
    outcome = ImportOutcome()
    taken: list[tuple[Puzzle, Decision]] = []
    for entry in batch:
        identity, day = entry.official.board.identity, entry.official.day
        puzzle = by_board.get(identity) or Puzzle(identity=identity)
        decision, conflict = decide(entry, puzzle, by_day.get(day))
        if decision is Decision.REFUSE:
            outcome.failures.append(f"{entry.name}: {conflict} {WAY_OUT}")
            continue
        if decision is Decision.REPLACE:
            outcome.notices.append(f"{entry.name}: {conflict} {REPLACED}")
            puzzle = _delete_for(by_board.pop(by_day[day].identity), puzzle)
        if decision is not Decision.KEEP:
            _add_facts(puzzle, entry)
            by_board[identity] = by_day[day] = puzzle
        elif entry.is_only_mentioned:
            continue
        taken.append((puzzle, decision))
        outcome.notices += [f"{entry.name}: {warning}" for warning in _warnings(entry, puzzle)]
    taken = [(puzzle, how) for puzzle, how in taken if by_board.get(puzzle.identity) is puzzle]
    _save(list({p.identity: p for p, how in taken if how is not Decision.KEEP}.values()))
    outcome.stored = [puzzle.pk for puzzle, how in taken if how is not Decision.KEEP]
    outcome.unchanged = [puzzle.pk for puzzle, how in taken if how is Decision.KEEP]
    return outcome


def _delete_for(typed: Puzzle, successor: Puzzle) -> Puzzle:
    """Delete a day's typed puzzle, and return the one that takes its place."""
    if typed.pk:
        typed.delete()
    if successor is typed:
        return Puzzle(identity=typed.identity, is_hidden=typed.is_hidden, par=typed.par)
    return successor


def _warnings(entry: Entry, puzzle: Puzzle) -> Iterator[str]:
    if entry.is_cut_off and puzzle.evidence and puzzle.evidence.words == entry.official.words:
        yield (
            "Its dictionary lacks many of the board's common words, so it may be cut "
            "off. It serves this puzzle alone, and a fuller one will replace it."
        )
    if puzzle.is_hidden:
        yield (
            f"{puzzle} is hidden, so {entry.official.day} has no puzzle on the site. "
            "To bring it back, use “Show selected puzzles” in the admin."
        )


def _was_only_typed(of_that_day: Puzzle, of_that_board: Puzzle) -> bool:
    """Return whether a day's puzzle lacks a dictionary, and is all that stands in a file's way."""
    is_of_another_day = of_that_board.is_official and of_that_board is not of_that_day
    return not (of_that_day.evidence or is_of_another_day)


def _conflict(official: OfficialPuzzle, puzzle: Puzzle, of_that_day: Puzzle | None) -> str:
    """Return how the file contradicts what is stored, with both values, or else nothing."""
    if puzzle.is_official and puzzle.day != official.day:
        return f"Its board is already the puzzle of {puzzle.day}, not of {official.day}."
    if of_that_day and of_that_day.identity != puzzle.identity:
        return f"The puzzle of {official.day} is already {of_that_day}, not {official.board.title}."
    if puzzle.par and official.par and puzzle.par != official.par:
        return f"Its par is {official.par}, but the stored par is {puzzle.par}."
    ours, theirs = puzzle.editor_answer.upper(), " ".join(official.editor_answer).upper()
    if ours and theirs and ours != theirs:
        return f"Its editor's answer is {theirs}, but the stored one is {ours}."
    return _conflict_of_words(official, puzzle)


def _conflict_of_words(official: OfficialPuzzle, puzzle: Puzzle) -> str:
    stored = set(puzzle.evidence.words.split() if puzzle.evidence else ())
    new = set(official.dictionary)
    smaller, larger = sorted([stored, new], key=len)
    # A dictionary that is part of the other, or plainly cut off, gives way to it.
    if not smaller <= larger and (
        len(stored) == len(new) or is_whole_dictionary(official.board, smaller)
    ):
        word = min(stored ^ new)
        whose = "new" if word in new else "stored"
        return (
            f"It has {len(new):,} words, but was imported before with another dictionary, of "
            f"{len(stored):,}. Only the {whose} one has {word.upper()}."
        )
    answer = official.editor_answer or puzzle.editor_words
    if larger and (lacking := set(answer) - larger):
        whose = "Its" if larger is new else "The stored"
        return f"{whose} dictionary lacks {min(lacking).upper()}, of the editor's answer."
    return ""


def _has_news(official: OfficialPuzzle, puzzle: Puzzle) -> bool:
    """Return whether a file that contradicts nothing has a fact that the puzzle lacks."""
    return bool(
        not puzzle.is_official
        or (official.par and not puzzle.par)
        or (official.editor_answer and not puzzle.editor_answer)
        or _has_more_words(official, puzzle)
    )


def _has_more_words(official: OfficialPuzzle, puzzle: Puzzle) -> bool:
    return len(official.dictionary) > len(puzzle.evidence.words.split() if puzzle.evidence else ())


def _add_facts(puzzle: Puzzle, entry: Entry) -> None:
    official = entry.official
    if not puzzle.is_official:
        puzzle.kind, puzzle.day, puzzle.sides = Kind.OFFICIAL, official.day, str(official.board)
        puzzle.language_code = ENGLISH.code
    puzzle.par = official.par or puzzle.par
    puzzle.editor_answer = " ".join(official.editor_answer) or puzzle.editor_answer
    if _has_more_words(official, puzzle):
        puzzle.sides = str(official.board)  # as the game draws them, however they were typed
        is_whole = not entry.is_cut_off
        puzzle.evidence = Evidence(board=puzzle.sides, words=official.words, is_whole=is_whole)


def _save(puzzles: list[Puzzle]) -> None:
    evidence = [row for row in filter(None, (p.evidence for p in puzzles)) if row.pk is None]
    Evidence.objects.bulk_create(evidence)
    new = [puzzle for puzzle in puzzles if puzzle.pk is None]
    changed = [puzzle.pk for puzzle in puzzles if puzzle.pk is not None]
    earlier = list(Evidence.objects.filter(puzzle__in=changed).values_list("pk", flat=True))
    for puzzle in puzzles:
        if puzzle.pk is not None:
            puzzle.source_stamp = 0
            puzzle.save()
    Solution.objects.filter(puzzle__in=changed).delete()
    Evidence.objects.filter(pk__in=earlier, puzzle=None).delete()  # those that were replaced
    Puzzle.objects.bulk_create(new)
    answers = [EditorsAnswer(p.identity, p.editor_answer) for p in puzzles if p.editor_answer]
    EditorsAnswer.objects.bulk_create(answers, ignore_conflicts=True)
    if evidence or answers:  # `bulk_create` sends no signal
        WordList.objects.revise_for_evidence()
