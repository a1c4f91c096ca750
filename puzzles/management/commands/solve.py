import json
import sys
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from django.core.management import CommandError, CommandParser

from puzzles.dates import parse_date
from puzzles.forms.api import SolveForm
from puzzles.forms.search import ListForm, validate_played
from puzzles.models import Puzzle
from puzzles.services.lookup import find_board, fit_to_list
from puzzles.services.replies import Reply, answers_reply
from puzzles.solving.results import search_now
from puzzles.solving.sources import Source, find_source
from solver.engine.board import GAME_SIDE_LENGTH, GAME_SIDES, Board
from solver.engine.errors import InputError, OverBudgetError
from solver.engine.languages import in_capitals
from solver.engine.spelling import LETTER, parse_board
from solver.management.base import SiteCommand
from solver.wording import counted


class Command(SiteCommand):
    help = "Solve boards such as tia-hrl-gec-mwp, today or 2025-11-19, and store none of them."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("boards", nargs="+", metavar="BOARD", help="or a lone - to read a board a line")
        add("--list", metavar="NAME", help="a word list, or official")
        add("--order", metavar="familiar|shortest|likely")
        add("--limit", metavar="N", help="how many answers to print (20)")
        add("--offset", metavar="N", help="how many answers to skip (0)")
        add("--played", metavar="A,B", help="the words played so far")
        add("--exclude", metavar="A,B", help="words not to use")
        add("--word", metavar="WORD", help="only answers with this word")
        add("--more", action="store_true", help="answers of one word more than the fewest")
        add("--json", action="store_true", help="print one JSON object a board")

    def handle(self, *args: Any, boards: list[str], **options: Any) -> None:
        # These are read once, so that each further board costs little more than its search.
        query_in = cache(lambda language: SolveForm(options, language).query())
        source_of = cache(
            lambda puzzle: find_source(puzzle, ListForm(options).name(), hidden_too=True)
        )
        official = set(Puzzle.objects.exclude(evidence=None).values_list("identity", flat=True))

        def source_for(board: Board) -> Source:
            return source_of(Puzzle.objects.find(board) if board.identity in official else None)

        asked = refused = 0
        for text in _board_texts(boards):
            asked += 1
            try:
                board, source = fit_to_list(find_board(text), source_for)
                query = validate_played(board, query_in(source.language))
                reply = answers_reply(board, source, search_now(board, source, query))
            except (InputError, OverBudgetError) as error:
                reply = {"error": str(error)}
                refused += 1
            self.stdout.write(
                json.dumps(reply) if options["json"] else _describe_reply(text, reply)
            )
            self.stdout.flush()  # a program may wait for this before it sends the next board
        if refused:
            raise CommandError(f"{refused} of {asked} refused.")


def _board_texts(arguments: list[str]) -> Iterable[str]:
    if arguments == ["-"]:
        return _lines_of_input()
    # A side that is spelled out, such as j,u,y, would be a board of three sides by itself.
    are_sides = [len(LETTER.findall(text)) for text in arguments] == [GAME_SIDE_LENGTH] * GAME_SIDES
    are_apart = any(parse_date(text) or (_is_board(text) and not are_sides) for text in arguments)
    return arguments if are_apart else [" ".join(arguments)]


def _lines_of_input() -> Iterator[str]:
    if hasattr(sys.stdin, "reconfigure"):
        sys.stdin.reconfigure(errors="replace")
    return filter(None, map(str.strip, sys.stdin))


def _is_board(text: str) -> bool:
    try:
        parse_board(text)
    except InputError:
        return False
    return True


def _describe_reply(text: str, reply: Reply) -> str:
    if "error" in reply:
        return f"{text!r}: {reply['error']}"
    total, words = reply["total"], reply["word_count"]
    if words is None:
        summary = f"no answer. {reply['reason']}"
    else:
        answers = "answers" if total is None else counted(total, "answer")
        summary = f"{answers} of {counted(words, 'word')}"
    lines = [f"{reply['board']} ({reply['list']}): {summary}"]
    lines += [f"  note: {note}" for note in reply.get("notes", [])]
    lines += [f"  {_describe_answer(answer)}" for answer in reply["answers"]]
    if reply["safe"]:
        lines.append(f"  safe: {_describe_answer(reply['safe'])}")
    if reply["familiar"] and reply["answers"][:1] not in ([], [reply["familiar"]]):
        lines.append(f"  familiar: {_describe_answer(reply['familiar'])}")
    return "\n".join(lines)


def _describe_answer(answer: Reply) -> str:
    facts = f"{answer['letters']} letters, {answer['tier']}"
    if answer["flagged"]:
        facts += ", flagged as offensive or blocked"
    return f"{in_capitals(' '.join(answer['words']))}  ({facts})"
