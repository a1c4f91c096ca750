import bz2
import gzip
import json
import lzma
import zipfile
from itertools import product

import pytest

from solver.engine.errors import InputError
from solver.engine.words import Tier
from solver.files.wordfile import read_word_file
from tests.support import zipped

SIX = ["bump", "cafe", "objectify", "preaching", "waxed", "youthful"]
PLAIN = "\n".join(SIX).encode()


def layouts(gap, quote):
    """Lines, by layout."""
    words = [f"{quote}{word}{quote}" for word in SIX]
    counted = [f"{word}{gap}{900 - n}" for n, word in enumerate(words)]
    return {
        "plain": words,
        "one line": [gap.join(words)],
        "three a line": [gap.join(words[:3]), gap.join(words[3:])],
        "counts": counted,
        "header": [f"{quote}word{quote}{gap}count", *counted],
        "odd header": [f"wort{gap}anzahl", *counted],
        "ranked": [f"Rank{gap}Word", *(f"{n}{gap}{word}" for n, word in enumerate(words))],
        "meanings": [f"{word}{gap}{quote}what it means, more or less [n]{quote}" for word in words],
        "parts of speech": [f"{word}{gap}noun" for word in words],
    }


DRESSINGS = {
    "bare": lambda lines: lines,
    "titled": lambda lines: ["Our Word List (2026). Checked twice.", "", *lines],
    "titled closely": lambda lines: ["Word list for the club, spring 2026", *lines],
    "titled vaguely": lambda lines: ["Exported on 5 May", "", *lines],
    "comments": lambda lines: ["# from the club", lines[0], "// more", *lines[1:], "# end"],
    "empty rows": lambda lines: ["", *(part for line in lines for part in (line, "", "  "))],
}


@pytest.mark.parametrize("dressing", DRESSINGS)
@pytest.mark.parametrize("layout", layouts("", ""))
def test_every_layout_with_any_separator_quotes_and_case(layout, dressing):
    gaps = [",", ", ", ";", "\t", " ", "|", " | "]
    for gap, quote, case in product(gaps, ["", '"', "'"], [str, str.upper, str.lower]):
        text = case("\n".join(DRESSINGS[dressing](layouts(gap, quote)[layout])))
        assert sorted(read_word_file(text.encode()).words) == SIX, text


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_any_encoding_and_line_end(encoding, end):
    text = end.join(SIX).replace("cafe", "café") + end
    assert sorted(read_word_file(text.encode(encoding)).words) == SIX


@pytest.mark.parametrize(
    "data",
    [
        json.dumps([word.upper() for word in SIX], indent=2).encode(),
        gzip.compress(json.dumps(dict.fromkeys(SIX, 9)).encode()),
        json.dumps({"title": "Ours", "words": SIX}).encode(),
        json.dumps({word: ["noun"] for word in SIX}).encode(),
        json.dumps([[word, 9] for word in SIX]).encode(),
        "\n".join(json.dumps({"word": word, "pos": "noun"}) for word in SIX).encode(),
        str(SIX).encode(),
        b"Word\n" + PLAIN,
        "\n".join(f"{n}. {word}" for n, word in enumerate(SIX, 1)).encode(),
        "\n".join(f"- {word}" for word in SIX).encode(),
        "\n".join(f"{word}  # checked" for word in SIX).encode(),
        b"sep=;\nabout;us\nword;count\n" + PLAIN.replace(b"\n", b";1\n"),
        bz2.compress(PLAIN),
        lzma.compress(PLAIN),
        zipped({"a/words.txt": PLAIN, "__MACOSX/._words.txt": b"\0", "README.md": b"read me"}),
    ],
)
def test_json_archives_and_other_habits(data):
    assert sorted(read_word_file(data).words) == SIX


def test_what_is_dropped_is_accounted_for():
    reading = read_word_file(b"Paris\nNASA\nbump\nbump's\ngoin'\nox\nwell-known\n10th\nbump\nwaxed")
    assert list(reading.words) == ["bump", "waxed"]
    assert {reason: dropped.examples for reason, dropped in reading.dropped.items()} == {
        "capitalised, so taken for a proper noun": ["Paris", "NASA"],
        "not letters alone": ["bump's", "goin'", "well-known", "10th"],
        "under three letters": ["ox"],
        "a repeat": ["bump"],
    }


def test_capitalised_words_stay_on_request_or_when_they_are_the_rule():
    assert "paris" in read_word_file(b"Paris\nbump\nwaxed", keep_capitalised=True).words
    assert "paris" in read_word_file(b"Paris\nBump\nwaxed").words


def test_the_word_word_is_no_header_where_the_alphabet_puts_it():
    assert list(read_word_file(b"word\nwork\nworld").words) == ["word", "work", "world"]


@pytest.mark.parametrize(
    "data",
    [
        b"word,tier\nbump,\ncafe, RARE \nwaxed,uncommon\nwaxed,rare",
        b"Tier;Count;Word\ncommon;3;bump\nrare;2;cafe\nuncommon;1;waxed",
        b"bump common\ncafe rare\nwaxed uncommon",
        b'{"bump": "common", "cafe": "rare", "waxed": "uncommon"}',
        b'{"common": ["bump"], "rare": ["cafe"], "uncommon": ["waxed"]}',
        b'[{"word":"bump"}, {"word":"cafe","tier":"rare"}, {"word":"waxed","tier":"uncommon"}]',
    ],
)
def test_tiers_are_read(data):
    expected = {"bump": Tier.COMMON, "cafe": Tier.RARE, "waxed": Tier.UNCOMMON}
    assert read_word_file(data).words == expected


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "it is empty"),
        (b"word,count", "no usable word"),
        (b"ox\n42\n", "1 under three letters"),
        (b"word,tier\nbump,odd", "its tier is not common"),
        (b"3\nbump/GM\nobjectify/GD\nwax/GN", "stems only.*Upload a list of whole words"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary"),
        (b"%PDF-1.4", "a PDF"),
        (b"<!DOCTYPE html><p>bump", "web page"),
        (b'["bump", "cafe"', "JSON is damaged"),
        (b"[" * 30 + b"]" * 30, "nested more than 20"),
        (b"[" * 100_000, "nested more than 20"),
        (gzip.compress(PLAIN)[:-9], "damaged"),
        (zipped({"a.txt": PLAIN, "b.txt": PLAIN}), "one word file, and it holds 2"),
        (zipped({"[Content_Types].xml": b""}), "Save it as CSV"),
        (zipped({"a.txt": PLAIN}, zipfile.ZIP_BZIP2), "unusual compression"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_used_is_refused_with_the_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        read_word_file(data)
