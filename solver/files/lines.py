"""The lines of a text file that hold data: not its title, its comments or its empty rows."""

import re
from itertools import islice

from solver.files.cells import PADDING, is_number, unquoted
from solver.files.entries import TIER_NAME, check_count

LINE_ENDS = "\n\r\v\f\x1c\x1d\x1e\x85\u2028\u2029"
TITLE_LINES = 10
TITLE_LENGTH = 200

# "#" alone can also head a column of ranks.
COMMENT = re.compile(r"""["']?(?:#(?![,;\t|]\S)|//|%|;+ |-- |```|sep=.$)""", re.IGNORECASE)
END_COMMENT = re.compile(r"\s(?:#|//)")
NAMES_A_LIST = re.compile(r"\b(?:words?|list|wordlist|dictionary|vocabulary)\b", re.IGNORECASE)
SENTENCE_MARK = re.compile(r"[(:.\d]|^[A-Z][a-z]")


def split_title(text: str) -> tuple[list[str], list[str]]:
    """The lines of the title, if there is one, and those of the data."""
    check_count(max(map(text.count, LINE_ENDS)))
    lines = [_without_comment(line) for line in text.splitlines()]
    length = _title_length(lines)
    return [*filter(None, lines[:length])], [*filter(None, islice(lines, length, None))]


def _without_comment(line: str) -> str:
    if line.isalpha():
        return line
    line = line.replace("\xa0", " ").strip(" ")
    if COMMENT.match(line) or not line.strip(PADDING + ",;|"):
        return ""
    return END_COMMENT.split(line, maxsplit=1)[0].rstrip(" ")


def _title_length(lines: list[str]) -> int:
    """A title is prose that is set apart by its wording, or by the empty line after it."""
    length = 0
    for number, line in enumerate(lines[:TITLE_LINES], start=1):
        if not line:
            continue
        if not _is_prose(line):
            break
        after = lines[number : number + 3]
        stands_apart = after[:1] == [""] and (len(after) < 3 or after[2] != "" or not after[1])
        is_sentence = SENTENCE_MARK.search(line) is not None
        is_caption = is_sentence or stands_apart or len(line.split()) <= 4
        if (NAMES_A_LIST.search(line) and is_caption) or (stands_apart and is_sentence):
            length = number
    return length if any(islice(lines, length, None)) else 0


def _is_prose(line: str) -> bool:
    """Words with spaces between, unlike a row of cells, a header or a word and its meaning."""
    if len(line) > TITLE_LENGTH:
        return False
    cells = [cell for cell in re.split("[\t;|]|,(?! )", line) if cell.strip(PADDING)]
    words = [unquoted(word.strip(",")) for word in line.lower().split()]
    if len(cells) != 1 or len(words) < 2 or is_number(words[1]) or re.match("[A-Z]+ +[a-z]", line):
        return False
    is_header = len(words) <= 3 and "list" not in words and {*words} & {"word", TIER_NAME}
    return not is_header and not all(word.endswith(",") for word in line.split()[:2])
