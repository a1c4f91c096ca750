"""The entries of a list as people write them: numbered, in bold, with an article or a meaning."""

import re
from typing import NamedTuple

from solver.engine.errors import InputError
from solver.engine.languages import Language, in_lower_case
from solver.engine.spelling import LETTER, check_length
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
# The end of a line, the next number of a list, or a comma between words that have clues.
NEXT_ENTRY = re.compile(r"[\r\n]| (?=\d+[.)] \w)|(?<=\))[,;](?= *\w+ *(?:[,;(]|$))|[,;](?= *\w+:)")


class Entry(NamedTuple):
    word: str  # or a phrase, which no board can use
    meaning: str = ""


def entry_of(text: str, language: Language) -> Entry:
    """Return the word of a line or a cell, as it is written, and whatever follows it."""
    head, meaning = _split(text)
    if (first := FIRST_WORD.match(head)) and first[1].lower() in language.articles.split():
        head = head[first.end() :]
    return Entry(head, meaning)


def parse_vocabulary(text: str, language: Language) -> dict[str, str]:
    """Return the words of a pasted list, each once and with its clue, which may be empty.

    Lines or commas part the entries, so a phrase is one. Only a list with neither is cut at spaces.
    """
    check_length(text, MAX_PASTE)
    lines = [line.strip() for line in NEXT_ENTRY.split(text.replace("\xa0", " ")) if line.strip()]
    entries = [entry_of(part.strip(), language) for line in lines for part in _entries_on(line)]
    is_spaced = all(word.count(" ") > 1 for word, _ in entries[:-1])
    if is_spaced and not any(LETTER.search(clue) for _, clue in entries):
        entries = [Entry(word) for phrase, _ in entries for word in phrase.split()]
    clues: dict[str, str] = {}
    for head, clue in entries:
        if LETTER.search(word := in_lower_case(head)):
            clues[word] = clues.get(word) or (" ".join(clue.split()) if LETTER.search(clue) else "")
    if len(clues) > MAX_VOCABULARY:
        raise InputError(f"That is {len(clues):,} words, and the limit is {MAX_VOCABULARY}.")
    if long := next((w for w, clue in clues.items() if len(clue) > MAX_CLUE_LENGTH), None):
        raise InputError(f"The clue for “{long}” is over {MAX_CLUE_LENGTH} characters.")
    if any(len(word) > MAX_WORD_LENGTH for word in clues):
        raise InputError(f"An entry has {MAX_WORD_LENGTH} letters at most.")
    return clues


def _entries_on(line: str) -> list[str]:
    """Cut a line at its commas or into its cells, unless it is a word with its clue."""
    if len(cells := line.split("\t")) > 2 and all(map(str.isalpha, cells)):
        return cells
    line = re.sub(" +", " ", line)
    head, _ = _split(line)
    return COMMAS.split(line) if COMMAS.search(head) else [line]


def _split(text: str) -> tuple[str, str]:
    bullet = BULLET.match(text)
    head, *rest = BREAK.split(text[bullet.end() if bullet else 0 :].lstrip(EMPHASIS), maxsplit=1)
    meaning = "".join(rest).strip(" \t:=-\u2013\u2014")
    if ")" in meaning.partition("(")[0]:  # the break was its bracket, as in "bump (noun): a blow"
        inside, _, after = meaning.partition(")")
        meaning = after.strip(" \t:=-\u2013\u2014") or inside
    return head.rstrip(EMPHASIS + WORD_SIGNS) or head, meaning
