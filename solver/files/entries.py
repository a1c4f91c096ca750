"""What the readers of each layout hand over, and the names they look for."""

from dataclasses import dataclass, field

from solver.engine.errors import InputError

MAX_ENTRIES = 5_000_000

# Names of the column or key that holds the words, the likeliest first.
WORD_NAMES = (
    *("word", "words", "headword", "spelling", "term", "entry", "token", "lemma"),
    *("wordlist", "word list", "dictionary", "vocabulary", "text"),
)
TIER_NAME = "tier"


@dataclass
class Entries:
    """The would-be words of a file, as they were written."""

    texts: list[str] = field(default_factory=list)
    tiers: list[str] = field(default_factory=list)  # or counts or ranks: one a text, or none at all

    @classmethod
    def of(cls, pairs: list[tuple[str, str]]) -> "Entries":
        return cls([text for text, _ in pairs], [tier for _, tier in pairs])


def check_count(count: int) -> None:
    if count > MAX_ENTRIES:
        raise InputError(f"The file has more than {MAX_ENTRIES:,} entries.")
