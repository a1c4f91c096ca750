from functools import partial
from pathlib import Path
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import CommandError, CommandParser

from solver.engine.errors import InputError
from solver.engine.languages import LANGUAGES
from solver.lexicons import publish_changes
from solver.management.base import SiteCommand
from solver.models import WordList, pack_words
from solver.readers.files import read_path
from solver.readers.layouts import Style
from solver.readers.wordfiles import ENCODINGS, Frequency, Options, read_word_file
from solver.wordlists import store_words


class Command(SiteCommand):
    help = "Make a word list from a file, or replace the words of the list of that name."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name")
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--keep-capitalised",
            action="store_true",
            help="keep capitalised words, which are otherwise taken for proper nouns",
        )
        add = parser.add_argument
        add(
            "--layout", type=Style, choices=list(Style), help="in place of the one that is detected"
        )
        add("--column", type=int, metavar="N", help="in a table, the column of the words, from 1")
        add("--skip", type=int, metavar="N", help="how many lines of title and header to skip")
        add("--language", type=str.lower, choices=LANGUAGES, help="for a new list, en unless given")
        add("--encoding", type=str.lower, choices=ENCODINGS, help="if it is not Unicode")
        add(
            "--frequency",
            type=Frequency,
            choices=list(Frequency),
            help="take the tiers from the words' counts, their ranks, or their order in the file",
        )

    def handle(self, *args: Any, name: str, file: Path, **given: Any) -> None:
        name, column, skip = name.strip(), given["column"], given["skip"]
        if (column is not None and column < 1) or (skip is not None and skip < 0):
            raise CommandError("--column counts from 1, and --skip from 0.")
        stored = WordList.objects.named(name).first() or WordList(name=name)
        language = given["language"] = LANGUAGES[given["language"] or stored.language_code]
        options = Options._make(given[each] for each in Options._fields)
        try:
            WordList(name=name).clean_fields()
            reading = read_word_file(
                read_path(file), options, partial(self.progress, unit="entries")
            )
        except ValidationError as error:
            raise CommandError(f"That name will not do. {' '.join(error.messages)}") from None
        except InputError as error:
            raise CommandError(f"{file}: {error}") from None
        word_list = store_words(name, pack_words(reading.words), language)
        publish_changes()
        self.stdout.write(f"{word_list}: {word_list.size:,} words.")
        for reason, dropped in reading.dropped.items():
            examples = ", ".join(map(repr, dropped.examples))
            self.stdout.write(f"Dropped {dropped.count:,}, {reason}: {examples}")
        self.stdout.write(f"Layout: {reading.layout}")
        if other := reading.other_language:
            self.stdout.write(f"If the list is in {other}, import it with --language {other.code}.")
