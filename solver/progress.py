import sys
from collections.abc import Iterable
from typing import TypeVar

from tqdm import tqdm

T = TypeVar("T")


def progress_bar(
    items: Iterable[T], unit: str, verbosity: int, total: int | None = None
) -> Iterable[T]:
    """A bar on standard error. Into a log it is drawn seldom, and at verbosity 0 never."""
    interval = 0.1 if sys.stderr.isatty() else 10
    return tqdm(items, unit=f" {unit}", total=total, mininterval=interval, disable=not verbosity)
