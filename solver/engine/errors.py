"""The two ways in which the engine refuses: for bad input, and for a search past its budget."""

DEFAULT_BUDGET = 500_000_000


class InputError(ValueError):
    """Input that cannot be used. The message names the cause and is fit to show."""


class OverBudgetError(Exception):
    """A search stopped early, so nothing is known about its answers."""

    def __str__(self) -> str:
        return (
            "This search needs more work than one request is allowed, so it was stopped. "
            "The board may well have answers: try a smaller word list, or play a first word."
        )


class Budget:
    """The work a search may still do, in units of about one table lookup.

    Counting work instead of seconds makes a refusal the same on every machine.
    """

    def __init__(self, units: int = DEFAULT_BUDGET) -> None:
        self.left = units

    def spend(self, units: int) -> None:
        """Pay for work before doing it."""
        self.left -= units
        if self.left < 0:
            raise OverBudgetError
