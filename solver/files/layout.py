"""How a word file is laid out, as one value that can be shown and overruled."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from solver.engine.frequencies import Frequency

SEPARATOR_NAMES = {
    **{",": "commas", ";": "semicolons", "\t": "tabs", " ": "spaces"},
    **{"|": "bars", ":": "colons", "\\": "backslashes"},
}


class Style(StrEnum):
    LINES = "lines"
    WORDS = "words"
    TABLE = "table"
    JSON = "json"
    QUOTED = "quoted"


STYLE_NAMES = {
    Style.LINES: "One word a line",
    Style.WORDS: "Every word, however many a line has",
    Style.TABLE: "A table",
    Style.JSON: "JSON",
    Style.QUOTED: "The quoted words in a program\u2019s source",
}


class LayoutChoice(NamedTuple):
    """What staff have said of a file. Whatever they leave out is detected."""

    style: Style | None = None
    column: int | None = None  # of the words, from 1
    skip: int | None = None  # lines of title and header
    frequency: Frequency | None = None  # never detected

    @property
    def numbers(self) -> Frequency | None:
        """What the numbers beside the words are, if the tiers are to come from them."""
        return None if self.frequency is Frequency.ORDER else self.frequency


@dataclass(frozen=True)
class Layout:
    style: Style
    skip: int = 0  # lines of title and header, not counting comments and empty lines
    separator: str = ""
    word_column: int = 0
    tier_column: int | None = None  # or that of the counts or ranks that give the tiers
    has_signs: bool = False  # a sign such as % may follow a word

    @property
    def flags(self) -> str:
        """The options of `import_words` that choose this layout."""
        return f"--layout {self.style}" + f" --column {self.word_column + 1}" * bool(self.separator)

    def __str__(self) -> str:
        text = STYLE_NAMES[self.style]
        if self.style is Style.TABLE:
            between = SEPARATOR_NAMES.get(self.separator, f"“{self.separator}”")
            text += f" with {between} between its columns. "
            text += f"The words are in column {self.word_column + 1}"
            if self.tier_column is not None:
                text += f" and their tiers in column {self.tier_column + 1}"
        if self.skip:
            lines = "line is" if self.skip == 1 else f"{self.skip} lines are"
            text += f". The first {lines} a title or a header"
        if self.has_signs:
            text += ". A sign after a word, such as %, is not part of it"
        return f"{text}."
