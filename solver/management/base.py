"""What the commands that use the database have in common."""

import json
import sys
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from django.core.management import BaseCommand, CommandError

from solver.engine.errors import InputError, OverBudgetError

T = TypeVar("T")


class SiteCommand(BaseCommand):
    """A command that bad input ends with one line, which names the cause."""

    def execute(self, *args: Any, **options: Any) -> str | None:
        self._is_quiet, self._is_json = not options["verbosity"], options.get("json")
        try:
            return super().execute(*args, **options)
        except (InputError, OverBudgetError) as error:
            raise CommandError(error) from error

    def print_replies(
        self, texts: Iterable[str], reply_to: Callable[[str], T], describe: Callable[[T], str]
    ) -> None:
        """Print the reply to each text, as JSON or in words. A refusal stops none of the others."""
        asked = refused = 0
        for text in texts:
            asked += 1
            try:
                reply = reply_to(text)
                line = json.dumps(reply) if self._is_json else describe(reply)
            except (InputError, OverBudgetError) as error:
                line = json.dumps({"error": str(error)}) if self._is_json else f"{text!r}: {error}"
                refused += 1
            self.stdout.write(line)
            self.stdout.flush()  # a program may wait for this before it sends the next text
        if refused:
            raise CommandError(f"{refused} of {asked} refused.")

    def progress(self, items: Iterable[T], unit: str) -> Iterable[T]:
        """Show a progress bar while the items are read, if standard error is a terminal."""
        from tqdm import tqdm  # here, so that `solve` starts without it

        return tqdm(items, unit=f" {unit}", disable=self._is_quiet or not sys.stderr.isatty())
