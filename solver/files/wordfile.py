"""From the bytes of a word file to its words, with an account of all that was not kept."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import chain, count, islice, repeat
from typing import Any

from solver.engine.errors import InputError
from solver.engine.languages import ENGLISH, Language, in_lower_case, likeliest_language
from solver.engine.words import MAX_WORD_LENGTH, MIN_WORD_LENGTH, TIER_BY_LABEL, Tier
from solver.files.archives import MAX_UNPACKED_BYTES, Zip, decompress, is_zip
from solver.files.decoding import decode
from solver.files.dropped import EXAMPLES, Dropped
from solver.files.entries import Entries
from solver.files.frequencies import rarities, tiers_by_rarity
from solver.files.layout import Layout, LayoutChoice
from solver.files.parsing import Line, parse_text

# A spreadsheet or a data frame gives these their capitals.
TRUTH_VALUES = ("TRUE", "FALSE", "True", "False")
DOCUMENTS = {b"%PDF": "a PDF", b"{\\rtf": "a rich text file", b"\xd0\xcf\x11": "an Office file"}
DETECT = LayoutChoice()
SAMPLE = 2000


@dataclass(frozen=True)
class Reading:
    words: dict[str, Tier]
    dropped: dict[str, Dropped]  # by reason
    layout: Layout
    opening: list[Line]
    advice: str  # empty unless the words look like another language's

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
    language: Language = ENGLISH,
) -> Reading:
    layout, entries, dropped, opening = parse_text(_text_of(data, language), choice)
    texts = entries.texts
    if not keep_capitalised:
        capitalised = sum(text != text.lower() and text not in TRUTH_VALUES for text in texts)
        is_usual = sum(map(str.islower, texts)) < capitalised
        keep_capitalised = is_usual or not language.capitals_mark_names

    words: dict[str, Any] = {}  # each with its tier, or with how rare it is
    for text, rarity in zip(progress(texts), _rarities(entries, choice), strict=False):
        word = language.fold(text[: 4 * MAX_WORD_LENGTH])
        if fault := _fault(word, language):
            dropped[fault].add(text)
        elif not (keep_capitalised or text.islower() or text in TRUTH_VALUES):
            dropped["capitalised, so taken for a proper noun"].add(text)
        elif isinstance(rarity, str):
            dropped["its tier is not common, uncommon or rare"].add(f"{text} ({rarity})")
        elif word in words:
            dropped["a repeat"].add(text)
            words[word] = min(rarity, words[word])
        else:
            words[word] = rarity
    advice = _advice_on_language(texts, language)
    if not words:
        causes = "; ".join(
            f"{d.count:,} {why} ({', '.join(d.examples[:1])})" for why, d in dropped.items()
        )
        raise InputError(
            f"The file has no usable word. Its layout: {layout} "
            f"Dropped: {causes or 'nothing, it is empty'}. {advice}".strip()
        )
    words = tiers_by_rarity(words) if choice.frequency else words
    return Reading(words, dict(dropped), layout, opening, advice)


def _rarities(entries: Entries, choice: LayoutChoice) -> Iterable[float | str]:
    """Return each entry's tier, or how rare it is. A label that is no tier stays as it is."""
    if choice.frequency:
        return rarities(entries.tiers, choice.numbers) if choice.numbers else count()
    labels = {"": Tier.COMMON} | TIER_BY_LABEL
    tiers = (labels.get(ENGLISH.fold(label).strip(" ."), label) for label in entries.tiers)
    return chain(tiers, repeat(Tier.COMMON))


def _advice_on_language(texts: list[str], language: Language) -> str:
    """Suggest another language, if one word in a hundred has a letter that this one lacks."""
    sample = [text[:MAX_WORD_LENGTH] for text in texts[:: len(texts) // SAMPLE + 1]]
    foreign = [t for t in map(in_lower_case, sample) if t.isalpha() and not language.writes(t)]
    if not foreign or 100 * len(foreign) < len(sample):
        return ""
    other = likeliest_language(foreign)
    is_likely = 2 * sum(map(other.writes, foreign)) > len(foreign) and other is not language
    return (
        f"About {len(foreign) / len(sample):.0%} of the entries, such as “{foreign[0]}”, were "
        f"folded or dropped for letters that {language} lacks. "
    ) + (
        f"If the list is in {other}, choose that language (--language {other.code})."
        if is_likely
        else "If the list is in another language, choose it (--language)."
    )


def _fault(word: str, language: Language) -> str | None:
    if not word.isalpha():
        return "not letters alone"
    if not language.spells(word):
        return f"has a letter that {language} lacks"
    if len(word) < MIN_WORD_LENGTH:
        return "under three letters"
    return f"over {MAX_WORD_LENGTH} letters" if len(word) > MAX_WORD_LENGTH else None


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
