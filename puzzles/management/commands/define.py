from typing import Any

from django.core.management import CommandParser

from puzzles.answers import Reply
from puzzles.forms.board import DefineForm
from solver.management.base import SiteCommand
from solver.meanings.clues import definition_reply
from solver.meanings.wordnet import why_no_meanings


class Command(SiteCommand):
    help = "Print what words mean, and a clue for each."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("words", nargs="+", metavar="WORD")
        parser.add_argument("--json", action="store_true", help="print one JSON object a word")

    def handle(self, *args: Any, words: list[str], **options: Any) -> None:
        if cause := why_no_meanings():
            self.stderr.write(f"Most words have no meanings. {cause}")
        self.print_replies(words, _reply_to, _describe)


def _reply_to(text: str) -> Reply:
    return definition_reply(DefineForm({"word": text}).valid_data()["word"])


def _describe(reply: Reply) -> str:
    word, headword = reply["word"], reply["headword"]
    if not headword:
        return f"{word.upper()}: no meaning is known."
    lines = [word.upper() if headword == word else f"{word.upper()} (see {headword})"]
    lines += [f"  {meaning['part']}: {meaning['text']}" for meaning in reply["meanings"]]
    return "\n".join([*lines, f"  clue: {reply['clue'] or 'none'}"])
