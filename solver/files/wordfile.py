"""From the bytes of a word file to its words, with an account of all that was not kept."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import islice, repeat

from solver.engine.errors import InputError
from solver.engine.words import MAX_WORD_LENGTH, MIN_WORD_LENGTH, TIER_BY_LABEL, Tier
from solver.files.archives import MAX_UNPACKED_BYTES, Zip, decompress, is_zip
from solver.files.decoding import decode
from solver.files.dropped import EXAMPLES, Dropped
from solver.files.layout import Layout, LayoutChoice
from solver.files.parsing import Line, parse_text

# Letters that Unicode does not take apart into a plain letter and an accent.
PLAIN_FORMS = str.maketrans({"æ": "ae", "œ": "oe", "ß": "ss", "ø": "o", "ł": "l", "đ": "d"})
# A spreadsheet or a data frame gives these their capitals.
TRUTH_VALUES = ("TRUE", "FALSE", "True", "False")
DOCUMENTS = {b"%PDF": "a PDF", b"{\\rtf": "a rich text file", b"\xd0\xcf\x11": "an Office file"}
DETECT = LayoutChoice()


@dataclass(frozen=True)
class Reading:
    words: dict[str, Tier]
    dropped: dict[str, Dropped]  # by reason
    layout: Layout
    opening: list[Line]

    def examples(self) -> list[str]:
        """Return a few of the kept words, from all through the file."""
        return list(islice(self.words, 0, None, len(self.words) // EXAMPLES + 1))

    def tier_sizes(self) -> dict[str, int]:
        sizes = Counter(self.words.values())
        return {tier.label: sizes[tier] for tier in Tier if sizes[tier]}


def read_word_file(
    data: bytes,
    keep_capitalised: bool = False,
    progress: Callable[[list[str]], Iterable[str]] = iter,
    choice: LayoutChoice = DETECT,
) -> Reading:
    layout, entries, dropped, opening = parse_text(_text_of(data), choice)
    if not keep_capitalised:
        lower = sum(map(str.islower, entries.texts))
        keep_capitalised = lower < sum(
            t != t.lower() and t not in TRUTH_VALUES for t in entries.texts
        )

    words: dict[str, Tier] = {}
    for text, label in zip(progress(entries.texts), entries.tiers or repeat(""), strict=False):
        word = fold(text)
        tier = TIER_BY_LABEL.get(fold(label).strip(" .")) if label else Tier.COMMON
        if fault := _fault(word):
            dropped[fault].add(text)
        elif not (keep_capitalised or text.islower() or text in TRUTH_VALUES):
            dropped["capitalised, so taken for a proper noun"].add(text)
        elif tier is None:
            dropped["its tier is not common, uncommon or rare"].add(f"{text} ({label})")
        elif word in words:
            dropped["a repeat"].add(text)
            words[word] = min(tier, words[word])
        else:
            words[word] = tier
    if not words:
        causes = "; ".join(
            f"{d.count:,} {why} ({', '.join(d.examples[:1])})" for why, d in dropped.items()
        )
        raise InputError(
            f"The file has no usable word. Its layout: {layout} "
            f"Dropped: {causes or 'nothing, it is empty'}."
        )
    return Reading(words, dict(dropped), layout, opening)


def fold(text: str) -> str:
    """Return the text in lower case and without accents."""
    if text.isascii():
        return text.lower()
    parts = unicodedata.normalize("NFKD", text[: 4 * MAX_WORD_LENGTH])
    plain = "".join(char for char in parts if unicodedata.category(char) not in ("Mn", "Cf"))
    return plain.lower().translate(PLAIN_FORMS)


def _fault(word: str) -> str | None:
    if not (word.isascii() and word.isalpha()):
        return "not letters alone"
    if len(word) < MIN_WORD_LENGTH:
        return "under three letters"
    return f"over {MAX_WORD_LENGTH} letters" if len(word) > MAX_WORD_LENGTH else None


def _text_of(data: bytes) -> str:
    data = _only_file(Zip(data)) if is_zip(data) else decompress(data, MAX_UNPACKED_BYTES)
    for start, kind in DOCUMENTS.items():
        if data.startswith(start):
            raise InputError(f"This is {kind}. Save it as plain text or CSV.")
    text = decode(data)
    if text[:200].lstrip().lower().startswith(("<!doctype", "<html", "<?xml")):
        raise InputError("This is a web page or XML. Save the words as plain text or CSV.")
    return text


def _only_file(archive: Zip) -> bytes:
    names = [member.filename for member in archive.members]
    if "[Content_Types].xml" in names or "mimetype" in names:
        raise InputError("This is a spreadsheet or a document. Save it as CSV or plain text.")
    if len(names) != 1:
        raise InputError(f"The zip must hold one word file, and it holds {len(names)}.")
    return archive.read(archive.members[0], MAX_UNPACKED_BYTES)
