"""A word file is read rightly, or nothing is stored and staff are asked."""

import json
import re
from contextlib import suppress
from random import Random

import pytest
from django.core.management import CommandError

from solver.engine.languages import LANGUAGES
from solver.models import Draft, WordList
from solver.readers.wordfiles import Options, UnsureError, read_word_file
from solver.wordlists import everyday_lexicon
from tests.solver.test_managing_lists import LISTS, confirm, upload
from tests.support import command, spreadsheet, text_of

PAIRS = b"apple,manzana\nriver,arroyo\ncloud,nube"


def built_file(words, chance, others):
    """Return a file of the words with other columns, and whether it is an ordinary one."""
    fillers = {
        "count": lambda: str(chance.randrange(10_000)),
        "pos": lambda: chance.choice(["noun", "verb", "adjective"]),
        "deck": lambda: "Basic",
        "meaning": lambda: "a " + " ".join(chance.sample(others, chance.randint(2, 4))),
        "translation": lambda: chance.choice(others),
    }
    names = ["word", *chance.sample(sorted(fillers), chance.randint(0, 3))]
    chance.shuffle(names)
    rows = [[word if name == "word" else fillers[name]() for name in names] for word in words]
    has_header = chance.random() < 0.5
    is_ordinary = has_header or "translation" not in names
    shape = chance.choice(["xlsx", "json", "markdown", ",", ";", "\t", ", "])
    if shape == "json":
        values = [dict(zip(names, row, strict=True)) for row in rows] if has_header else rows
        return chance.choice(["%s", "const all = %s;"][: 1 + has_header]) % json.dumps(
            values
        ), is_ordinary
    rows = [names] * has_header + rows
    if shape == "xlsx":
        return spreadsheet(shape, rows), is_ordinary
    lines = [f"| {' | '.join(row)} |" if shape == "markdown" else shape.join(row) for row in rows]
    title = chance.choice(["", "# Ours\n", "Our words for the spring\n\n", "```\n"])
    return title + "\n".join(lines), is_ordinary


def test_a_file_built_from_known_words_gives_exactly_those_or_asks():
    lexicon, chance = everyday_lexicon(), Random(1)
    others = [lexicon.text(n) for n in chance.sample(range(len(lexicon)), 500)]
    asked = 0
    for _ in range(400):
        words = chance.sample(others, chance.randint(4, 30))
        content, is_ordinary = built_file(words, chance, others)
        data = content if isinstance(content, bytes) else content.encode()
        try:
            assert list(read_word_file(data).words) == words, content
        except UnsureError as doubt:
            asked += 1
            assert not is_ordinary, content
            columns = [int(each.value) for each in doubt.choices if each.option == "column"]
            readings = []
            for column in columns:
                with suppress(ValueError):
                    readings.append(list(read_word_file(data, Options(column=column)).words))
            assert words in readings, content
    assert 0 < asked < 100


@pytest.mark.parametrize(
    "data",
    [
        PAIRS,
        PAIRS.replace(b",", b" "),
        b"rab;bit\nsun\nbut;ter;fly\nfrog\nlamp",
        b"rab-bit\nsun\nbut-ter-fly\npen-cil",
        b"harbor sheltered deep water\nanchor heavy hook\nrudder flat blade",
        b"word,apple,pear\nfig,plum,lime",
        b'{"fruit": ["apple", "pear"], "trees": ["oak", "elm"]}',
        b"der Apfel\ndie Birne\ndas Brot",
    ],
)
def test_a_file_that_no_one_column_accounts_for_asks(data):
    with pytest.raises(UnsureError):
        read_word_file(data)


def test_the_command_names_the_choices_and_leaves_the_list_alone(words, tmp_path):
    (path := tmp_path / "list").write_bytes(PAIRS)
    with pytest.raises(CommandError, match="--column 2: manzana, arroyo, nube"):
        command("import_words", words.name, path)
    assert WordList.objects.get().size == words.size
    assert "3 words" in command("import_words", words.name, path, "--column=2")


def test_the_owner_picks_the_column_and_the_upload_is_stored_once(admin_client, words):
    page = upload(admin_client, f"{LISTS}add/", PAIRS, name="club")
    assert "Column 1 Column 2 apple manzana" in text_of(page)
    assert "Save these words" not in page.text
    assert "--" not in text_of(page)
    assert "Which are the words?" in confirm(admin_client, page).text
    address = re.search(r'action="([^"]*/confirm/[^"]*)"', page.text)[1]
    for column in (1, 2):
        page = admin_client.post(address, {"again": 1, "column": column})
    assert Draft.objects.count() == 1
    assert WordList.objects.count() == 1
    assert "an option had changed" in admin_client.post(address, {"column": 1}).text
    admin_client.post(address, {"column": 1})
    assert "cloud" in dict(WordList.objects.get(name="club").read_words())


@pytest.mark.parametrize("encoding", ["cp1251", "koi8-r"])
def test_russian_that_is_not_unicode_is_shown_both_ways(db, tmp_path, encoding):
    (path := tmp_path / "list").write_bytes("ПРИВЕТ\nЧАЙНИК".encode(encoding))
    with pytest.raises(CommandError, match=f"--encoding {encoding}: ПРИВЕТ, ЧАЙНИК"):
        command("import_words", "new", path, "--language=ru")
    command("import_words", "new", path, "--language=ru", "--encoding", encoding)
    assert list(dict(WordList.objects.get().read_words())) == ["привет", "чайник"]


@pytest.mark.parametrize(
    ("code", "text", "words"),
    [
        ("de", "der Apfel\tapple tree\nbacken\tto bake\ndie Birne\ta pear", "apfel backen birne"),
        ("es", "el niño\nlos libros\nel/la artista", "niño libros artista"),
        ("fr", "l'arbre\nla maison\nle chat", "arbre maison chat"),
    ],
)
def test_a_noun_is_read_without_its_article(code, text, words):
    assert list(read_word_file(text.encode(), Options(LANGUAGES[code])).words) == words.split()


@pytest.mark.parametrize("encoding", ["cp1250", "iso8859-2"])
def test_polish_that_reads_in_two_ways_is_shown_both_ways(encoding):
    data, polish = "źródło\nśnieg".encode(encoding), Options(LANGUAGES["pl"])
    with pytest.raises(UnsureError, match=f"--encoding {encoding}: źródło, śnieg"):
        read_word_file(data, polish)
    assert list(read_word_file(data, polish._replace(encoding=encoding)).words) == [
        "źródło",
        "śnieg",
    ]


@pytest.mark.parametrize(("code", "words"), [("es", ["niño", "año"]), ("ru", ["чайник", "река"])])
def test_a_stray_byte_in_utf_8_is_named_by_its_line_and_costs_only_its_word(code, words):
    data, options = "\r\n".join(words).encode() + b"\r\ncaf\xe9", Options(LANGUAGES[code])
    with pytest.raises(UnsureError, match=f"(?s)Line 3 is not Unicode.*utf-8: {words[0]}"):
        read_word_file(data, options)
    reading = read_word_file(data, options._replace(encoding="utf-8"))
    assert list(reading.words) == words
    assert reading.dropped["not letters alone"].count == 1


@pytest.mark.parametrize(
    ("text", "code"), [("café bump", None), ("café résumé piñata", None), ("año niño", "es")]
)
def test_borrowed_words_suggest_no_other_language(text, code):
    assert read_word_file(text.encode()).other_language == LANGUAGES.get(code)


@pytest.mark.parametrize("rest", [("noun", "verb", "noun"), ("Basic 1", "Basic 1", "Basic 1")])
def test_a_first_word_that_could_name_a_column_is_kept(rest):
    words = ["term", "cloud", "river"]
    data = "\n".join(map("\t".join, zip(words, rest, strict=True))).encode()
    assert list(read_word_file(data).words) == words
