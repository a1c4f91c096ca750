import json
from typing import Any

from django.core.management import CommandError, CommandParser
from django.template.defaultfilters import pluralize

from puzzles.api.replies import answer_request
from solver.engine.errors import InputError, OverBudgetError
from solver.engine.spelling import parse_board
from solver.management.base import SiteCommand


class Command(SiteCommand):
    help = "Solve boards such as tia-hrl-gec-mwp. Nothing is added to the archive."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("boards", nargs="+", metavar="BOARD")
        parser.add_argument("--list", metavar="NAME", help="a word list, or official")
        parser.add_argument("--order", metavar="likely|shortest")
        parser.add_argument("--limit", metavar="N", help="how many answers to print (20)")
        parser.add_argument("--offset", metavar="N", help="how many answers to skip (0)")
        parser.add_argument("--played", metavar="A,B", help="the words played so far")
        parser.add_argument("--exclude", metavar="A,B", help="words not to use")
        parser.add_argument("--json", action="store_true", help="print one JSON object a board")

    def handle(self, *args: Any, boards: list[str], **options: Any) -> None:
        texts = boards if any(map(_is_board, boards)) else [" ".join(boards)]
        refused = 0
        for text in texts:
            try:
                reply = answer_request(text, options, hidden_too=True)
            except (InputError, OverBudgetError) as error:
                reply = {"error": str(error)}
                refused += 1
            if options["json"]:
                self.stdout.write(json.dumps(reply))
            elif "error" in reply:
                self.stdout.write(f"{text!r}: {reply['error']}")
            else:
                self.stdout.write("\n".join(_lines(reply)))
        if refused:
            raise CommandError(f"{refused} of {len(texts)} refused.")


def _is_board(text: str) -> bool:
    try:
        parse_board(text)
    except InputError:
        return False
    return True


def _lines(reply: dict[str, Any]) -> list[str]:
    total, words = reply["total"], reply["word_count"]
    if words is None:
        summary = f"no answer. {reply['reason']}"
    else:
        summary = f"{total:,} answer{pluralize(total)} of {words} word{pluralize(words)}"
    lines = [f"{reply['board']} ({reply['list']}): {summary}"]
    lines += [f"  note: {note}" for note in reply.get("notes", [])]
    lines += [f"  {_answer(answer)}" for answer in reply["answers"]]
    return [*lines, f"  safe: {_answer(reply['safe'])}"] if reply["safe"] else lines


def _answer(answer: dict[str, Any]) -> str:
    return f"{' '.join(answer['words']).upper()}  ({answer['letters']} letters, {answer['tier']})"
