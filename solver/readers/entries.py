"""One entry of a list, as people write it: a word among its number, its forms and its meaning."""

import re
from typing import NamedTuple

from solver.engine.languages import Language
from solver.engine.words import MIN_WORD_LENGTH

# The last of these bullets is Word's own, from the font Symbol.
BULLET = re.compile(r"(?:[-*+•·▪\u2013] +|[•\uf0b7] *|\d+[.)] *|\d+ +|\[[ x]\] +)*+")
# Before a meaning, a count or a part of speech. Capitals that turn to lower case are a break too.
BREAK = re.compile(
    r"[:=(\[<\t\\\xd7◊\u2013\u2014]| [-/] | /| {2}| (?=\d)|(?<=[A-Z]{2}) (?=[a-z])|\*\* "
)
AROUND_A_MEANING = " \t:=-\u2013\u2014"
EMPHASIS = ' *_`"“”'
WORD_SIGNS = "%!+^&~#$?@,;."  # such as 12dicts puts after some words
FIRST_WORD = re.compile(r"([^\W\d_]+)(?:/\w+)?(?: +|['\u2019])")
PARTS_OF_SPEECH = {"noun", "verb", "adj", "adjective", "adv", "adverb"}

ENDING = r"i?e?s|(?:al)?ly|ren|ness|ful|ment|ion|al|d|\w?(?:ed|ing|er|est)"
# Letters that the word may do without: an ending, as in quick(ly), or some in it, as in colo(u)r.
OPTIONAL = re.compile(
    rf"(?P<stem>[^\W\d_]++)(?:\(-?(?P<ending>{ENDING})\)(?!\w)|\((?P<inner>\w\w?)\)(?P<rest>\w+))",
    re.IGNORECASE,
)
SPACED_PAIR = re.compile(r"[^\W\d_]++(?: +/ +[^\W\d_]++)++(?= *(?:$|[:=(\t]|- ))")  # piece / peace
NUMBERED_RUN = re.compile(r"(?: *\d++[.)] *[^\W\d][^\d:]*+){2,}")


class Entry(NamedTuple):
    words: tuple[str, ...]  # nearly always one, which may be a phrase that no board can use
    meaning: str = ""


def entry_of(text: str, language: Language) -> Entry:
    """Return the words of a line or a cell, as they are written, and whatever follows them."""
    head, meaning = split_entry(text)
    if (first := FIRST_WORD.match(head)) and first[1].lower() in language.articles.split():
        head = head[first.end() :]
    return Entry(_forms_in(head) if "/" in head else (head,), meaning)


def numbered_entries(line: str) -> list[str]:
    """Return the words of a line such as "1. cat 2. dog", or else the line alone."""
    if not (line[:1].isdigit() and NUMBERED_RUN.fullmatch(line)):
        return [line]
    return [entry.strip(" ,;") for entry in re.findall(r"\d+[.)](\D+)", line)]


def split_entry(text: str) -> tuple[str, str]:
    """Return what stands before the meaning, without its bullet, and the meaning."""
    bullet = BULLET.match(text)
    text = text[bullet.end() if bullet else 0 :].lstrip(EMPHASIS)
    if optional := OPTIONAL.match(text):
        text = "/".join(_with_and_without(optional)) + text[optional.end() :]
    if (pair := SPACED_PAIR.match(text)) and len(_forms_in(closed := pair[0].replace(" ", ""))) > 1:
        text = closed + text[pair.end() :]
    head, *rest = BREAK.split(text, maxsplit=1)
    meaning = "".join(rest).strip(AROUND_A_MEANING)
    if text[len(head) :].startswith("("):  # as in "bump (noun): a blow" or "bump (a blow)"
        inside, _, after = meaning.partition(")")
        meaning = after.strip(AROUND_A_MEANING) or inside
    return head.rstrip(EMPHASIS + WORD_SIGNS) or head, meaning


def _with_and_without(optional: re.Match[str]) -> tuple[str, str]:
    stem = optional["stem"]
    if optional["inner"]:
        return stem + optional["rest"], stem + optional["inner"] + optional["rest"]
    return stem, _with_ending(stem, optional["ending"])


def _with_ending(stem: str, ending: str) -> str:
    """Join the two as English does: BABY and IES make BABIES, and HOPE and ING make HOPING."""
    drops_a_letter = re.search(r"y\|ie|e\|[ei]", f"{stem}|{ending}".lower())
    return stem[:-1] + ending if drops_a_letter else stem + ending


def _forms_in(head: str) -> tuple[str, ...]:
    """Return the words of child/children or walk/ing. Anything else with a slash stays whole."""
    first, *others = head.split("/")
    forms = [_with_ending(first, f) if re.fullmatch(ENDING, f) else f for f in others]
    are_words = all(
        form.isalpha() and len(form) >= MIN_WORD_LENGTH and form not in PARTS_OF_SPEECH
        for form in (first, *forms)
    )
    # Hunspell's flags, such as wax/GMD, are in another case than their word.
    is_one_case = all(form[1:].islower() == first[1:].islower() for form in forms)
    return (first, *forms) if are_words and is_one_case else (head,)
