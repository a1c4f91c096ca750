import sys
from collections.abc import Iterable
from functools import cache
from typing import Any

from django.core.management import CommandParser

from puzzles.answers import Reply, answers_reply
from puzzles.forms import SolveForm
from puzzles.gameday import parse_date
from puzzles.models import Puzzle
from puzzles.solving import Solve
from puzzles.sources import Source, find_source
from solver.engine.board import GAME_SIDE_LENGTH, GAME_SIDES, Board
from solver.engine.errors import InputError
from solver.engine.languages import counted, in_capitals
from solver.engine.spelling import LETTER, parse_board
from solver.management.base import SiteCommand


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
        official = set(Puzzle.objects.official().values_list("identity", flat=True))
        usual_source = cache(lambda name: find_source(None, name, hidden_too=True))

        class Form(SolveForm):
            def source_for(self, board: Board) -> Source:
                if board.identity in official:
                    return super().source_for(board)
                return usual_source(self.cleaned_data.get("list", ""))

        def reply_to(text: str) -> Reply:
            form = Form(options | {"sides": text}, hidden_too=True)
            limit = form.valid_data()["limit"]
            result = Solve(form.source, form.board, form.query).run()
            return answers_reply(form.board, form.source, result, limit)

        self.print_replies(_board_texts(boards), reply_to, _describe_reply)


def _board_texts(arguments: list[str]) -> Iterable[str]:
    if arguments == ["-"]:
        if hasattr(sys.stdin, "reconfigure"):
            sys.stdin.reconfigure(errors="replace")
        return filter(None, map(str.strip, sys.stdin))
    # A side that is spelled out, such as j,u,y, would be a board of three sides by itself.
    are_sides = [len(LETTER.findall(text)) for text in arguments] == [GAME_SIDE_LENGTH] * GAME_SIDES
    are_apart = any(parse_date(text) or (_is_board(text) and not are_sides) for text in arguments)
    return arguments if are_apart else [" ".join(arguments)]


def _is_board(text: str) -> bool:
    try:
        parse_board(text)
    except InputError:
        return False
    return True


def _describe_reply(reply: Reply) -> str:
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
    if answer["perfect"]:
        facts += ", perfect"
    if answer["flagged"]:
        facts += ", flagged as offensive or blocked"
    return f"{in_capitals(' '.join(answer['words']))}  ({facts})"
