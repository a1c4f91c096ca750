"""From the bytes of a word file to its words, with an account of all that was not kept."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import chain, count, islice, repeat
from typing import Any, NamedTuple

from solver.engine.errors import InputError
from solver.engine.frequencies import rarities, tiers_by_rarity
from solver.engine.languages import ENGLISH, Language, advice_on_language
from solver.engine.words import MAX_WORD_LENGTH, MIN_WORD_LENGTH, TIER_BY_LABEL, Tier
from solver.files.archives import MAX_UNPACKED_BYTES, Zip, decompress, is_zip
from solver.files.decoding import decode
from solver.files.dropped import EXAMPLES, Dropped, printable
from solver.files.entries import Entries
from solver.files.layout import Layout, LayoutChoice
from solver.files.parsing import TITLE, parse_text

# A spreadsheet or a data frame gives these their capitals.
TRUTH_VALUES = ("TRUE", "FALSE", "True", "False")
DOCUMENTS = {b"%PDF": "a PDF", b"{\\rtf": "a rich text file", b"\xd0\xcf\x11": "an Office file"}
BAD_TIER = "its tier is not common, uncommon or rare"
DETECT = LayoutChoice()


class Line(NamedTuple):
    written: str
    understood: str


@dataclass(frozen=True)
class Reading:
    words: dict[str, Tier | None]
    dropped: dict[str, Dropped]  # by reason
    layout: Layout
    opening: list[Line]
    advice: list[str]  # on any other language or layout that the file may have

    def examples(self) -> list[str]:
        """Return a few of the kept words, from all through the file."""
        return list(islice(self.words, 0, None, len(self.words) // EXAMPLES + 1))

    def tier_sizes(self) -> dict[str, int]:
        sizes = Counter(self.words.values())
        labelled = {tier.label: sizes[tier] for tier in Tier} | {"with no tier": sizes[None]}
        return {label: size for label, size in labelled.items() if size}


def read_word_file(
    data: bytes,
    keep_capitalised: bool = False,
    progress: Callable[[list[str]], Iterable[str]] = iter,
    choice: LayoutChoice = DETECT,
    language: Language = ENGLISH,
) -> Reading:
    layout, entries, dropped, opening, rival = parse_text(_text_of(data, language), choice)
    texts = entries.texts
    capitalised = sum(text != text.lower() and text not in TRUTH_VALUES for text in texts)
    has_names = language.capitals_mark_names and sum(map(str.islower, texts)) >= capitalised
    has_names = has_names and not keep_capitalised
    words: dict[str, Any] = {}  # each with its tier, or with how rare it is
    for text, rarity in zip(progress(texts), _rarities(entries, choice), strict=False):
        word = language.fold(text[: 4 * MAX_WORD_LENGTH])
        if fault := _fault(text, word, language, has_names):
            dropped[fault].add(text)
        elif isinstance(rarity, str):
            dropped[BAD_TIER].add(f"{text} ({rarity})")
        elif word in words:
            dropped["a repeat"].add(text)
            words[word] = min((r for r in (rarity, words[word]) if r is not None), default=None)
        else:
            words[word] = rarity
    other_layout = f"It could also be read this way ({rival.flags}): {rival}" if rival else ""
    advice = list(filter(None, [other_layout, advice_on_language(texts, language)]))
    if not words:
        causes = [f"{d.count:,} {why} ({''.join(d.examples[:1])})" for why, d in dropped.items()]
        cause = " ".join([f"{'; '.join(causes) or 'nothing, it is empty'}.", *advice])
        raise InputError(f"The file has no usable word. Its layout: {layout} Dropped: {cause}")
    if choice.frequency:
        words = dict(tiers_by_rarity(words))

    def verdict(text: str) -> str:
        word = language.fold(text)
        if fault := _fault(text, word, language, has_names) or BAD_TIER * (word not in words):
            return f"{printable(text)} (dropped: {fault})"
        return f"{word} ({words[word].label})" if words[word] else word

    lines = [Line(printable(line), _understood(on_it, verdict)) for line, on_it in opening]
    return Reading(words, dict(dropped), layout, lines, advice)


def _rarities(entries: Entries, choice: LayoutChoice) -> Iterable[float | str | None]:
    """Return each entry's tier, or how rare it is. A label that is no tier stays as it is."""
    if choice.frequency:
        return rarities(entries.tiers, choice.numbers) if choice.numbers else count()
    labels = {"": None, **TIER_BY_LABEL}
    tiers = (labels.get(ENGLISH.fold(label).strip(" ."), label) for label in entries.tiers)
    return chain(tiers, repeat(None))


def _understood(texts: list[str] | None, verdict: Callable[[str], str]) -> str:
    if not texts:
        return TITLE if texts is None else "no word"
    return ", ".join(map(verdict, texts[:EXAMPLES])) + ", …" * (len(texts) > EXAMPLES)


def _fault(text: str, word: str, language: Language, has_names: bool) -> str:
    """Return why an entry, which folds to that word, is dropped, or nothing if it is kept."""
    if not language.spells(word):
        return f"has a letter that {language} lacks" if word.isalpha() else "not letters alone"
    if len(word) < MIN_WORD_LENGTH:
        return "under three letters"
    if has_names and not text.islower() and text not in TRUTH_VALUES:
        return "capitalised, so taken for a proper noun"
    return f"over {MAX_WORD_LENGTH} letters" if len(word) > MAX_WORD_LENGTH else ""


def _text_of(data: bytes, language: Language) -> str:
    data = _only_file(Zip(data)) if is_zip(data) else decompress(data, MAX_UNPACKED_BYTES)
    for start, kind in DOCUMENTS.items():
        if data.startswith(start):
            raise InputError(f"This is {kind}. Save it as plain text or CSV.")
    text = decode(data, language)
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
