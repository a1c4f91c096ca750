import bz2
import gzip
import json
import lzma
import zipfile
import zlib
from itertools import product

import pytest

from solver.engine.errors import InputError
from solver.engine.words import Tier
from solver.readers.layouts import Style
from solver.readers.wordfiles import Options, read_word_file
from tests.support import made_up_words, zipped

SIX = ["bump", "cafe", "objectify", "preaching", "waxed", "youthful"]
PLAIN = "\n".join(SIX).encode()


def layouts(gap, quote):
    """Lines, by layout."""
    words = [f"{quote}{word}{quote}" for word in SIX]
    counted = [f"{word}{gap}{900 - n}" for n, word in enumerate(words)]
    return {
        "plain": words,
        "one line": [gap.join(words)],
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
        bz2.compress(PLAIN, 1),
        bz2.compress(PLAIN[:9]) + bz2.compress(PLAIN[9:]),
        lzma.compress(PLAIN),
        lzma.compress(PLAIN[:9]) + bytes(8) + lzma.compress(PLAIN[9:]) + bytes(4),
        zipped({"lists\\": b"", "lists\\words.txt": PLAIN, "lists\\README.txt": b"read me"}),
        zipped({"a/words.txt": PLAIN, "__MACOSX/._words.txt": b"\0", "README.md": b"read me"}),
    ],
    ids=lambda data: "",
)
def test_json_archives_and_other_habits(data):
    assert sorted(read_word_file(data).words) == SIX


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"BMW\nWAX", "bmw wax"),
        (b"OTTO\nWAX", "otto wax"),
        (b"wax\r\ngem\r\n\x1a", "wax gem"),
        (b"wax\nb\x81d\ngem\ncaf\xe9", "wax gem cafe"),
        (b"# a note\n" * 50_000 + "wax\nœuvre\n".encode("cp1252"), "wax oeuvre"),
        (b"# a note\n" * 50_000 + "wax\ncafé".encode(), "wax cafe"),
        ("wax\n".encode("utf-8-sig") + "gem".encode("utf-8-sig"), "wax gem"),
    ],
    ids=["like an image", "like a font", "dos", "stray byte", "late 1252", "late utf-8", "joined"],
)
def test_text_that_could_be_taken_for_something_else(data, words):
    assert list(read_word_file(data).words) == words.split()


def test_what_is_dropped_is_accounted_for():
    data = b"Paris\nNASA\nbump\nbump's\ngoin'\nox\nwell-known\n10th\nbump\nwaxed"
    reading = read_word_file(data, Options(layout=Style.LINES))
    assert list(reading.words) == ["bump", "waxed"]
    assert {reason: dropped.examples for reason, dropped in reading.dropped.items()} == {
        "capitalised, so taken for a proper noun": ["Paris", "NASA"],
        "not letters alone": ["bump's", "goin'", "well-known", "10th"],
        "under three letters": ["ox"],
        "a repeat": ["bump"],
    }


def test_capitalised_words_stay_on_request_or_when_they_are_the_rule():
    assert "paris" in read_word_file(b"Paris\nbump\nwaxed", Options(keep_capitalised=True)).words
    assert "paris" in read_word_file(b"Paris\nBump\nwaxed").words


def test_the_word_word_is_no_header_where_the_alphabet_puts_it():
    assert list(read_word_file(b"word\nwork\nworld").words) == ["word", "work", "world"]


@pytest.mark.parametrize(
    "data",
    [
        b"word,tier\nbump,common\ncafe, RARE \nwaxed,uncommon\nwaxed,rare",
        b"Tier;Count;Word\ncommon;3;bump\nrare;2;cafe\nuncommon;1;waxed",
        b"bump common\ncafe rare\nwaxed uncommon",
        b'[["bump", "common", 9], ["cafe", "rare", 2], ["waxed", "uncommon", 4]]',
        b'{"bump": "common", "cafe": "rare", "waxed": "uncommon"}',
        b'{"common": ["bump"], "rare": ["cafe"], "uncommon": ["waxed"]}',
        b'[{"word":"bump","tier":"common"}, {"word":"cafe","tier":"rare"},'
        b' {"word":"waxed","tier":"uncommon"}]',
    ],
)
def test_tiers_are_read(data):
    expected = {"bump": Tier.COMMON, "cafe": Tier.RARE, "waxed": Tier.UNCOMMON}
    assert read_word_file(data).words == expected


def test_a_blank_tier_is_no_tier():
    assert read_word_file(b"word,tier\nbump,\ncafe,rare").words == {"bump": None, "cafe": Tier.RARE}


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
        (gzip.compress(PLAIN) + b"\x1e" + gzip.compress(PLAIN)[1:], "damaged"),
        (bz2.compress(PLAIN) + bz2.compress(PLAIN).replace(b"1AY", b"2AY"), "damaged"),
        (lzma.compress(PLAIN) + lzma.compress(PLAIN)[:-20], "damaged"),
        (zipped({"a.txt": PLAIN, "b.txt": PLAIN}), "one word file, and it holds 2"),
        (zipped({"[Content_Types].xml": b""}), "not a spreadsheet that can be read"),
        (zipped({"a.txt": PLAIN}, zipfile.ZIP_BZIP2), "unusual compression"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_used_is_refused_with_the_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        read_word_file(data)


THREE = "bump cafe lamp"
KINDS = [
    ("term apple pear\nfig plum lime", "term apple pear fig plum lime"),
    ("apple, pear,\nfig, plum,\nlime", "apple pear fig plum lime"),
    ("bump, ice cream, cafe, lamp", THREE),
    ("bump cafe gem\nlamp palm wax yak\nzoo", "bump cafe gem lamp palm wax yak zoo"),
    ("1. bump - a blow, light\n2. cafe - a shop, small\n3. lamp - a light", THREE),
    ("bump\tv.\tto hit\ncafe\tn.\ta shop\nlamp\tadj.\tof light", THREE),
    ("bump,900\ncafe,NaN\nlamp,1", THREE),
    ("apple,a fruit\nterm,a word\nfig,a tree", "apple term fig"),
    ("apple\nword\nfig", "apple word fig"),
    ("apple,noun\nterm,noun\nfig,noun", "apple term fig"),
    ("noun,bump\nverb,cafe\nadjective,lamp", THREE),
    ("#separator:tab\n" + "".join(f"Basic\tOurs\t{w}\ta, b\t\n" for w in THREE.split()), THREE),
    ("Ours, to learn.\n\n|Word|Is|\n|--|:-|\n|**bump**|blow|\n|*cafe*|shop|\n|lamp|light|", THREE),
    ("- **bump**: a blow\n- **cafe** (n) shop\n- lamp - light", THREE),
    ('bump,"a blow\nlight"\ncafe,a shop\nlamp,a light', THREE),
    ('bump\t"a blow\ncafe\ta shop\nlamp\ta "light" thing', THREE),
    ("list apple pear\nfig plum lime", "list apple pear fig plum lime"),
    ("word,plural\nbump,bumps\ncafe,cafes\nlamp,lamps", THREE),
    ("bump;common\ncafe;rare\nwaxed;uncomon\nlamp;rare", THREE),
    ("bump common\nwaxed rar", "bump"),
    ('// ours\n/* all of\nthem */ ["bump", "cafe",\n// and\n"lamp",]', THREE),
    ('Here you are:\n```json\n{"words": ["bump", "cafe", "lamp"]}\n```\nEnjoy them', THREE),
    ('ours <- c("bump", "cafe",\n  "lamp")', THREE),
    (
        '"use strict";\nexport default [\n  `bump`, // it\'s fine\n  "cafe",\n  "lamp"\n];',
        THREE,
    ),
    ('"""Our words."""\nWORDS = {\n    "bump",\n    "cafe",\n}\nMORE = ("lamp", "bump")', THREE),
    ('import ("fmt")\nvar words = []string{"bump", "cafe", "lamp"}', THREE),
    ('String[] words = new String[] {"bump", "cafe", "lamp"};', THREE),
    ("<?php $words = array('bump', 'cafe', 'lamp');", THREE),
    ('const all = [{word: "bump", pos: "verb"}, {word: "cafe"}, {word: "lamp"}];', THREE),
    ('COUNTS = {"bump": 3, "cafe": 2, "lamp": 1}', THREE),
    ('WORDS = """\nbump cafe\nlamp\n""".split()', THREE),
    ("bump\n    bumped, bumps\ncafe\n    cafes\noften", "bump bumped bumps cafe cafes often"),
    ("bump\n\tbumped bumps\ncafe\nlamp", "bump bumped bumps cafe lamp"),
    ("bump\nice cream\ncafe\nlamp", THREE),
    ("bump%\ncafe\nlamp", THREE),
    ("bump!\ncafe+^\nlamp", THREE),
    ("bump\xd7NV\rcafe\xd7N\ra cappella\xd7Av\rlamp\xd7Nti\r", THREE),
    ("bump\\NV\ncafe\\N\nlamp\\A", THREE),
    ("TRUE\nbump\nFALSE\nNASA\ncafe", "true bump false cafe"),
    ("bump\ncr\bpe\ncafe\nlamp", THREE),
    ("bump\nc\0t\ncafe\nlamp", THREE),
    (
        "EH a word that asks [interj]\nBUMP to knock [v]\nCAFE a small shop [n]\nLAMP a light [n]",
        THREE,
    ),
    ("BUMP to knock [v -ED]\nCAFE\nLAMP\nAX", THREE),
    ("bump to knock into a thing\ncafe a word for a shop\nlamp a source of light", THREE),
    ("bump: knock lightly\ncafe: a list of drinks\nlamp: source of light", THREE),
    ("bump\nas soon as possible\ncafe\nNew York\nlamp", THREE),
    ('{"sides": [["j", "u"], ["i", "c"]], "allowed": ["bump", "cafe", "lamp"]}', THREE),
    ('{"b": ["bump"], "c": ["cafe"], "l": ["lamp"]}', THREE),
    ("word,count\nbump,NaN\ncafe,2\nlamp,1", THREE),
    ('{"tags": ["ours"], "data": {"all": ["bump", "cafe", "lamp"], "size": 3}}', THREE),
    ("child/children\nGoose/Geese\nbump", "child children bump"),
    ("child/children\ngoose/geese", "child children goose geese"),
    ("quick(ly)\nbaby(ies)\nhope(ing)", "quick quickly baby babies hope hoping"),
    ("colo(u)r\nwalk/ing\nrun(ning): go fast", "color colour walk walking run running"),
    ("bump(n)\ncafe (s)\nlamp(light)", THREE),
    (
        '[{"topic": "home", "words": [{"word": "bump"}, {"word": "cafe"}]},'
        ' {"topic": "school", "words": [{"word": "lamp", "example": "Lit."}]}]',
        THREE,
    ),
    ('[{"term": "spring", "words": ["bump", "cafe"]}, {"term": "fall", "words": ["lamp"]}]', THREE),
    (
        '{"units": [{"name": "one", "cards": [{"word": "bump"}, {"word": "cafe"}]},'
        ' {"name": "two", "cards": [{"word": "lamp"}]}]}',
        THREE,
    ),
    ('{"Week 1": [{"word": "bump"}, {"word": "cafe"}], "Week 2": [{"word": "lamp"}]}', THREE),
    ('[{"word": "bump", "like": [{"word": "hit"}]}, {"word": "cafe"}, {"word": "lamp"}]', THREE),
    ('{"bump": ["knock lightly"], "cafe": ["a shop"], "lamp": []}', THREE),
]


@pytest.mark.parametrize(("text", "words"), KINDS)
def test_kinds_of_file_that_people_publish(text, words):
    assert list(read_word_file(text.encode()).words) == words.split()


def test_the_layout_and_the_first_rows_are_given_in_plain_words():
    reading = read_word_file(b"# ours\nRank;Word;Tier;Meaning\n1;bump;rare;a light blow")
    assert reading.layout == "A table. The words are in column 2, and their tiers in column 3."
    assert reading.rows[1] == ["1", "bump", "rare", "a light blow"]
    assert {reason: dropped.examples for reason, dropped in reading.dropped.items()} == {
        "a title or header": ["Rank Word Tier Meaning"],
        "a comment": ["# ours"],
        "beside a word, or in another column": ["a light blow"],
    }


@pytest.mark.parametrize(
    ("choice", "words"),
    [
        (Options(), "bump cafe"),
        (Options(column=2), "bumps cafes"),
        (Options(skip=0, column=1), "word bump cafe"),
        (Options(layout=Style.WORDS, skip=1), "bump bumps cafe cafes"),
    ],
)
def test_another_layout_can_be_chosen(choice, words):
    data = b"word,plural\nbump,bumps\ncafe,cafes"
    assert list(read_word_file(data, choice).words) == words.split()


@pytest.mark.parametrize("every", [2, 30])
def test_forms_in_any_order_under_sorted_headwords_are_all_read(every):
    heads = made_up_words("en", 90)
    lines = [h + f"\n    {h}s, {h}ed" * (n % every == 0) for n, h in enumerate(heads)]
    assert len(read_word_file("\n".join(lines).encode()).words) == 90 + 2 * 90 // every


@pytest.mark.parametrize(
    ("piece", "megabytes", "cause"),
    [(b"a", 2, "an entry of over 1 MB"), (b"word, ", 65, "a line of over 64 MB")],
)
def test_an_endless_line_is_refused_before_it_is_decoded(monkeypatch, piece, megabytes, cause):
    monkeypatch.delattr("solver.readers.files.decode")
    with pytest.raises(InputError, match=cause):
        read_word_file(b"cat\n" + piece * ((megabytes << 20) // len(piece)))


def test_an_xz_file_that_declares_a_4_gb_dictionary_is_refused():
    data = bytearray(lzma.compress(b"cat\ndog\n"))
    data[16] = 40  # the size of the dictionary, in the header of the first block
    data[20:24] = zlib.crc32(data[12:20]).to_bytes(4, "little")
    with pytest.raises(InputError, match="would need over 128 MB of memory"):
        read_word_file(bytes(data))


def test_an_xz_file_of_the_strongest_usual_setting_is_read():
    assert list(read_word_file(lzma.compress(b"cat\ndog\n", preset=9)).words) == ["cat", "dog"]


@pytest.mark.parametrize(
    "text",
    [
        "piece / peace\nwhole / hole",
        "piece / peace: they sound alike\nwhole / hole: so do these",
        "1. piece 2. peace 3. whole 4. hole",
        "Week 2\n1) piece, 2) peace\n3) whole, 4) hole",
    ],
)
def test_spaced_pairs_and_a_numbered_run_give_every_word(text):
    assert list(read_word_file(text.encode()).words) == ["piece", "peace", "whole", "hole"]
