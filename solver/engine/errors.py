"""The two ways in which the engine refuses."""


class InputError(ValueError):
    """Input that cannot be used. The message names the cause and is fit to show."""


class OverBudgetError(Exception):
    """A search stopped early, so nothing is known about its answers."""

    def __str__(self) -> str:
        return (
            "This search needs more work than one request is allowed, so it was stopped. "
            "The board may well have answers: try a smaller word list, or play a first word."
        )
