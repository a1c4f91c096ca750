import sys
from collections.abc import Iterable
from typing import Any

from django.core.management import CommandParser
from django.db.models import Q

from puzzles.answers import Reply, answers_reply
from puzzles.forms.asked import query_of
from puzzles.forms.board import SolveForm
from puzzles.forms.fields import read_board
from puzzles.gameday import parse_date
from puzzles.models import Kind, Puzzle
from puzzles.solving import Solve
from solver.engine.board import GAME_SIDE_LENGTH, GAME_SIDES
from solver.engine.errors import InputError
from solver.engine.languages import counted, in_capitals
from solver.engine.spelling import LETTER, parse_board
from solver.management.base import SiteCommand
from solver.models import WordList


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
        add(
            "--word",
            metavar="WORD",
            help="only answers with this word, or of a pattern: W-N(5),N-M(10)",
        )
        add("--more", action="store_true", help="answers of one word more than the fewest")
        add("--json", action="store_true", help="print one JSON object a board")

    def handle(self, *args: Any, boards: list[str], **options: Any) -> None:
        self.print_replies(_board_texts(boards), Batch(options).reply_to, _describe_reply)


class Batch:
    """Solves many boards with the same options, which it checks only once if it can."""

    def __init__(self, options: dict[str, Any]) -> None:
        self._options = options
        self._checked: SolveForm | None = None  # of an earlier board that had the usual source
        usual = Q(language_code=WordList.objects.usual_language().code) & ~Q(kind=Kind.OFFICIAL)
        self._unusual = set(Puzzle.objects.exclude(usual).values_list("identity", flat=True))

    def reply_to(self, text: str) -> Reply:
        board, form = read_board(text), self._checked
        is_usual = board.identity not in self._unusual and not self._options["played"]
        if not (form and is_usual and form.source.language.spells(board.letters)):
            form = SolveForm(self._options | {"sides": text}, hidden_too=True)
            form.valid_data()
            if is_usual and form.board == board:
                self._checked = form
            board = form.board
        result = Solve(form.source, board, query_of(form.cleaned_data)).run()
        return answers_reply(board, form.source, result, form.cleaned_data["limit"])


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
        lines.append(f"  best: {_describe_answer(reply['familiar'])}")
    return "\n".join(lines)


def _describe_answer(answer: Reply) -> str:
    """Describe an answer in the words of its page."""
    is_doubted = answer["tier"] != "common"
    facts = {
        f"{answer['letters']} letters": True,
        "may be rejected": is_doubted,
        "safe": not (is_doubted or answer["flagged"]),
        "little known": not is_doubted and answer["familiarity"] == "rare",
        "perfect": answer["perfect"],
        "flagged as offensive or blocked": answer["flagged"],
    }
    said = ", ".join(fact for fact, is_true in facts.items() if is_true)
    return f"{in_capitals(' '.join(answer['words']))}  ({said})"
