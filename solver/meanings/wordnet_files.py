"""Reading WordNet's files, a line at a time. The manual page wndb(5) describes them."""

import re
from collections import Counter
from collections.abc import Callable, Container, Iterator
from enum import IntEnum
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple, TypeVar

T = TypeVar("T")

PART_BY_LETTER = {"n": 1, "v": 2, "a": 3, "s": 3, "r": 4}
RELATIVE_POINTERS = ("+", "\\", "<")  # derived from, pertains to, participle of
USAGE_POINTER = ";u"
KIND_POINTER = "~"
EXAMPLES = re.compile(r'[;:,] ?(?:e\.g\.,? ?)?"|\(e\.g\.,? ?"')


class WordNetError(Exception):
    """There are no meanings. The message names the cause, for staff."""


class Part(IntEnum):
    """A part of speech, numbered as WordNet's sense keys number it."""

    NOUN = 1
    VERB = 2
    ADJECTIVE = 3
    ADVERB = 4

    @property
    def label(self) -> str:
        return self.name.lower()


SUFFIXES = dict(zip(Part, ("noun", "verb", "adj", "adv"), strict=True))
NAMES = [
    name.format(suffix)
    for suffix in SUFFIXES.values()
    for name in ("index.{}", "data.{}", "{}.exc")
]


class Synset(NamedTuple):
    """One meaning, and the words that share it."""

    id: int
    words: str  # with spaces between them, and _ for a space within one
    gloss: str
    relatives: str  # the ids of the synsets that its words are derived from or give rise to
    kinds: int  # how many narrower meanings it has
    category: int  # the number of its lexicographer's file, such as 5 for animals
    is_marked_offensive: bool


def read_entries(folder: Path, part: Part) -> Iterator[tuple[str, int, list[int]]]:
    """Yield each headword, how many of its senses are in order of use, and its synsets' ids."""
    first_id = _id(part, "0")

    def parse(line: str) -> tuple[str, int, list[int]]:
        fields = line.split()
        count = int(fields[2])
        return fields[0], int(fields[-count - 1]), [first_id + int(at) for at in fields[-count:]]

    return _parse_lines(folder / f"index.{SUFFIXES[part]}", parse)


def read_synsets(folder: Path, part: Part, offensive_usages: Container[int]) -> Iterator[Synset]:
    def parse(line: str) -> Synset:
        facts, gloss = line.split("|", 1)
        fields = facts.split()
        words_end = 4 + 2 * int(fields[3], 16)
        relatives, is_offensive = [], False
        for at in range(words_end + 1, words_end + 4 * int(fields[words_end]), 4):
            if fields[at] in RELATIVE_POINTERS:
                relatives.append(str(_id(PART_BY_LETTER[fields[at + 2]], fields[at + 1])))
            elif fields[at] == USAGE_POINTER:
                is_offensive |= _id(Part.NOUN, fields[at + 1]) in offensive_usages
        words = " ".join(fields[4:words_end:2])
        if part is Part.ADJECTIVE:
            words = re.sub(r"\(\w+\)", "", words)  # where it may stand in a sentence
        kinds, category = fields.count(KIND_POINTER), int(fields[1])
        gloss = EXAMPLES.split(gloss, 1)[0].strip(" ;:\n")
        return Synset(
            _id(part, fields[0]), words, gloss, " ".join(relatives), kinds, category, is_offensive
        )

    return _parse_lines(folder / f"data.{SUFFIXES[part]}", parse)


def read_irregular_forms(folder: Path, part: Part) -> Iterator[tuple[str, str]]:
    """Yield pairs such as geese and goose."""
    for form, *headwords in _parse_lines(folder / f"{SUFFIXES[part]}.exc", str.split):
        yield from ((form, headword) for headword in headwords)


def read_uses(folder: Path) -> Counter[tuple[str, int]]:
    """Return how often each headword, as each part of speech, came up in WordNet's sample."""

    def parse(line: str) -> tuple[str, int, int]:
        key, _, count = line.split()
        headword, number = key.split("%")
        return headword, Part.ADJECTIVE if number[0] == "5" else int(number[0]), int(count)

    uses: Counter[tuple[str, int]] = Counter()
    for path in folder.glob("cntlist.rev"):  # not every edition has it
        for headword, part, count in _parse_lines(path, parse):
            uses[headword, part] += count
    return uses


def read_notice(folder: Path) -> str:
    """Return the licence, which stands in numbered lines at the head of each large file."""
    with (folder / "data.noun").open(encoding="utf-8") as lines:
        head = takewhile(lambda line: line.startswith("  "), lines)
        return "\n".join(line.strip().partition(" ")[2] for line in head)


def _id(part: int, offset: str) -> int:
    return part * 10**8 + int(offset)


def _parse_lines(path: Path, parse: Callable[[str], T]) -> Iterator[T]:
    with path.open(encoding="utf-8") as lines:
        try:
            for line in lines:
                if line.strip() and not line.startswith("  "):
                    yield parse(line)
        except (ValueError, LookupError):
            raise WordNetError(f"{path} is damaged: it is not in WordNet's format.") from None
