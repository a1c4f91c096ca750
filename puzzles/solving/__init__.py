"""The one way from a board to its answers, for the pages, the API and the commands."""

from puzzles.solving.results import solve
from puzzles.solving.sources import Source, find_source

__all__ = ["Source", "find_source", "solve"]
