"""The limit on the work of one search."""

from solver.engine.errors import OverBudgetError

DEFAULT_BUDGET = 500_000_000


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
