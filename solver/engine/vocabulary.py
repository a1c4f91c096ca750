"""The entries of a list as people write them: numbered, in bold, with an article or a meaning."""

import re
from typing import NamedTuple

from solver.engine.errors import InputError
from solver.engine.languages import Language, in_lower_case
from solver.engine.words import MAX_WORD_LENGTH

MAX_PASTE = 20_000
MAX_VOCABULARY = 100
MAX_CLUE_LENGTH = 150

BULLET = re.compile(r"(?:[-*+•·▪\u2013] +|•|\d+[.)] *|\d+ +|\[[ x]\] +)*+")
# Before a meaning, a count or a part of speech. Capitals that turn to lower case are a break too.
BREAK = re.compile(
    r"[:=(\[<\t\\\xd7◊\u2013\u2014]| [-/] | /| {2}| (?=\d)|(?<=[A-Z]{2}) (?=[a-z])|\*\* "
)
EMPHASIS = ' *_`"“”'
WORD_SIGNS = "%!+^&~#$?@,;."  # such as 12dicts puts after some words
FIRST_WORD = re.compile(r"([^\W\d_]+)(?:/\w+)?(?: +|['\u2019])")
COMMAS = re.compile("[,;|]")


class Entry(NamedTuple):
    word: str  # or a phrase, which no board can use
    meaning: str = ""


def entry_of(text: str, language: Language) -> Entry:
    """Return the word of a line or a cell, as it is written, and whatever follows it."""
    if text.isalpha():
        return Entry(text)
    head, meaning = _split(text)
    if (first := FIRST_WORD.match(head)) and first[1].lower() in language.articles.split():
        head = head[first.end() :]
    return Entry(head, meaning)


def parse_vocabulary(text: str, language: Language) -> dict[str, str]:
    """Return the words of a pasted list, each once and with its clue, which may be empty.

    Lines or commas part the entries, so a phrase is one. Only a list with neither is cut at spaces.
    """
    if len(text) > MAX_PASTE:
        raise InputError(f"That is {len(text):,} characters, and the limit is {MAX_PASTE:,}.")
    entries = []
    lines = [line for line in text.replace("\xa0", " ").splitlines() if line.strip()]
    for line in lines:
        head, clue = _split(line.strip())
        if not clue[:1].isalpha() or COMMAS.search(head) or _is_a_row(line):
            entries += [entry_of(cell.strip(), language) for cell in re.split("[,;|\t]", line)]
        else:
            entries.append(Entry(entry_of(head, language).word, clue))
    is_spaced = len(entries) == 1 or all(word.count(" ") > 1 for word, _ in entries[:-1])
    if is_spaced and not any(clue[:1].isalpha() for _, clue in entries):
        entries = [entry_of(word, language) for line in lines for word in line.split()]
    clues: dict[str, str] = {}
    for head, clue in entries:
        if any(map(str.isalpha, word := in_lower_case(head))):
            clue = clue if clue[:1].isalpha() else ""
            clues[word] = clues.get(word) or " ".join(clue.split())
    if len(clues) > MAX_VOCABULARY:
        raise InputError(f"That is {len(clues):,} words, and the limit is {MAX_VOCABULARY}.")
    if long := next((w for w, clue in clues.items() if len(clue) > MAX_CLUE_LENGTH), None):
        raise InputError(f"The clue for “{long}” is over {MAX_CLUE_LENGTH} characters.")
    if any(len(word) > MAX_WORD_LENGTH for word in clues):
        raise InputError(f"An entry has {MAX_WORD_LENGTH} letters at most.")
    return clues


def _is_a_row(line: str) -> bool:
    """Return whether the line is three words or more from a row of a spreadsheet."""
    return line.count("\t") > 1 and all(map(str.isalpha, line.split("\t")))


def _split(text: str) -> tuple[str, str]:
    bullet = BULLET.match(text)
    head, *rest = BREAK.split(text[bullet.end() if bullet else 0 :].lstrip(EMPHASIS), maxsplit=1)
    meaning = "".join(rest).strip(" \t:=-\u2013\u2014")
    if ")" in meaning.partition("(")[0]:  # the break was its bracket, as in "bump (noun): a blow"
        inside, _, after = meaning.partition(")")
        meaning = after.strip(" \t:=-\u2013\u2014") or inside
    return head.rstrip(EMPHASIS + WORD_SIGNS) or head, meaning
