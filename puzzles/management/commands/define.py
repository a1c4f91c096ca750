import json
from typing import Any

from django.core.management import CommandError, CommandParser

from puzzles.forms.api import DefineForm
from puzzles.services.replies import Reply, definition_reply
from solver.engine.errors import InputError
from solver.management.base import SiteCommand
from solver.meanings.wordnet import why_no_meanings


class Command(SiteCommand):
    help = "Print what words mean, from WordNet, and a clue for each."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("words", nargs="+", metavar="WORD")
        parser.add_argument("--json", action="store_true", help="print one JSON object a word")

    def handle(self, *args: Any, words: list[str], **options: Any) -> None:
        if cause := why_no_meanings():
            self.stderr.write(f"Words have no meanings. {cause}")
        refused = 0
        for text in words:
            try:
                reply = definition_reply(DefineForm({"word": text}).valid_data()["word"])
            except InputError as error:
                reply = {"error": str(error)}
                refused += 1
            self.stdout.write(json.dumps(reply) if options["json"] else _describe(text, reply))
        if refused:
            raise CommandError(f"{refused} of {len(words)} refused.")


def _describe(text: str, reply: Reply) -> str:
    if "error" in reply:
        return f"{text!r}: {reply['error']}"
    word, headword = reply["word"], reply["headword"]
    if not headword:
        return f"{word.upper()}: no meaning is known."
    lines = [word.upper() + f" (see {headword})" * (headword != word)]
    lines += [f"  {meaning['part']}: {meaning['text']}" for meaning in reply["meanings"]]
    return "\n".join([*lines, f"  clue: {reply['clue'] or 'none'}"])
