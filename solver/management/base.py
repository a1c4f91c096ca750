"""What the commands that use the database have in common."""

import sys
from collections.abc import Iterable
from typing import Any, TypeVar

from django.core.management import BaseCommand, CommandError

from solver.engine.errors import InputError, OverBudgetError

T = TypeVar("T")


class SiteCommand(BaseCommand):
    """A command that bad input ends with one line, which names the cause."""

    def execute(self, *args: Any, **options: Any) -> str | None:
        self._is_quiet = not options["verbosity"]
        try:
            return super().execute(*args, **options)
        except (InputError, OverBudgetError) as error:
            raise CommandError(error) from error

    def progress(self, items: Iterable[T], unit: str) -> Iterable[T]:
        """Show a progress bar while the items are read, if standard error is a terminal."""
        from tqdm import tqdm  # here, so that `solve` starts without it

        return tqdm(items, unit=f" {unit}", disable=self._is_quiet or not sys.stderr.isatty())
