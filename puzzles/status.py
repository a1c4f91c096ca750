"""What staff should know about upkeep."""

from puzzles.solving.stale import count_behind
from puzzles.wording import counted


def site_status() -> list[tuple[str, str]]:
    """Each line with its level, as Django's messages have them."""
    behind = count_behind(hidden_too=True)
    if not behind:
        return []
    return [("info", f"Behind a change, and being solved again: {counted(behind, 'puzzle')}.")]
