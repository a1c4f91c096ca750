import json

import pytest
from django.core.management import CommandError

from puzzles.word_sources import find_source
from solver.engine.errors import InputError
from solver.engine.languages import LANGUAGES
from solver.engine.words import Tier
from solver.lexicons import lexicon_of
from solver.models import Ruling, WordList
from solver.readers.wordfiles import Frequency, Options, read_word_file
from tests.solver.test_managing_lists import LISTS, act, confirm, upload
from tests.support import add_evidence, command, make_list, text_of

pytestmark = pytest.mark.usefixtures("words")
RULINGS = "/admin/solver/ruling/"


def stored(name):
    return sorted(dict(WordList.objects.get(name=name).read_words()))


@pytest.mark.parametrize(
    ("code", "text", "encoding", "expected"),
    [
        ("es", "año ano canción Madrid", "cp1252", "ano año cancion"),
        ("es", "an\u0303o nin\u0303o", "utf-8", "año niño"),
        ("de", "kürzt laufen groß Haus", "utf-8", "groß haus kürzt laufen"),
        ("fr", "élève cœur garçon", "cp1252", "coeur eleve garcon"),
        ("pl", "źródło książka śnieg", "utf-8", "książka śnieg źródło"),
        ("pl", "żółw pięć", "cp1250", "pięć żółw"),
        ("de", "BMW Bär Öse", "cp1252", "bmw bär öse"),
        ("de", "OTTO Bär Öse", "utf-8", "bär otto öse"),
        ("ru", "ёлка чайник привет Москва", "utf-8", "елка привет чайник"),
        ("el", "λόγος θάλασσα", "cp1253", "θαλασσα λογοσ"),
    ],
)
def test_a_list_keeps_its_own_letters_and_folds_the_rest(tmp_path, code, text, encoding, expected):
    (tmp_path / "list").write_bytes(text.replace(" ", "\n").encode(encoding))
    assert "choose" not in command("import_words", "new", tmp_path / "list", "--language", code)
    assert stored("new") == expected.split()
    command("import_words", "new", tmp_path / "list")
    assert stored("new") == expected.split()


def test_without_a_language_an_import_is_english_and_suggests_one(tmp_path):
    (tmp_path / "list").write_text("año\ncanción\ncasa", "utf-8")
    assert "--language es" in command("import_words", "new", tmp_path / "list")
    assert stored("new") == ["ano", "cancion", "casa"]
    (tmp_path / "list").write_text("привет\nмир", "utf-8")
    with pytest.raises(CommandError, match="in Russian"):
        command("import_words", "new", tmp_path / "list")


def test_the_language_is_chosen_in_the_preview_and_stays_with_a_copy(admin_client):
    preview = upload(admin_client, f"{LISTS}add/", "año\nniño".encode(), name="es")
    assert "If the list is in Spanish" in preview.text
    address = f"{LISTS}confirm/{preview.context['draft'].pk}/"
    confirm(admin_client, admin_client.post(address, {"again": 1, "language": "es"}))
    act(admin_client, "copy", WordList.objects.get(name="es"))
    copy = WordList.objects.get(name="es copy")
    assert copy.language.name == "Spanish"
    assert stored("es copy") == ["año", "niño"]
    assert "evidence" not in admin_client.get(f"{LISTS}{copy.pk}/change/").text
    assert 'value="es" selected' in admin_client.get(f"{LISTS}{copy.pk}/replace/").text


COMMONEST_FIRST = ["the", "and", "house", "garden", "zebra", "quark"]
COUNTS = dict(zip(COMMONEST_FIRST, [90_000, 12_000, 1500, 900, 20, 3], strict=True))
SHUFFLED = [(word, COUNTS[word], COMMONEST_FIRST.index(word) + 1) for word in sorted(COUNTS)]


def table(row, header=""):
    return header + "\n".join(row.format(*values) for values in SHUFFLED)


@pytest.mark.parametrize(
    ("frequency", "text"),
    [
        ("order", "\n".join(COMMONEST_FIRST)),
        ("counts", table("{0} {1}")),
        ("counts", table("{1:7} {0}")),
        ("counts", table('{2},{0},"{1:,}"')),
        ("counts", table("{0};{1:,}").replace(",", ".")),
        ("counts", table("{0}\t{1:.3e}")),
        ("counts", table("{0},{2},{1}", "word,freq_rank,freq\n")),
        ("counts", json.dumps(dict(sorted(COUNTS.items())))),
        ("ranks", table("{2}. {0}")),
        ("ranks", table("{0},{1},{2}", "Word,Count,Rank\n")),
        ("ranks", json.dumps([{"word": w, "count": c, "rank": r} for w, c, r in SHUFFLED])),
    ],
)
def test_tiers_come_from_frequency_only_if_that_is_chosen(frequency, text):
    choice = Options(frequency=Frequency(frequency))
    tiers = read_word_file(text.encode(), choice).words
    assert [tiers[word] for word in COMMONEST_FIRST] == [0, 0, 1, 1, 2, 2]
    assert set(read_word_file(text.encode()).words.values()) == {None}


def test_counts_that_are_not_there_are_refused():
    with pytest.raises(InputError, match="The file has no counts"):
        read_word_file(b"the\nand", Options(frequency=Frequency.COUNTS))


def test_the_command_and_the_admin_take_tiers_from_frequency(admin_client, tmp_path):
    (tmp_path / "list").write_text(table("{0} {1}"))
    command("import_words", "new", tmp_path / "list", "--frequency=counts")
    assert dict(WordList.objects.get(name="new").read_words())["quark"] is Tier.RARE
    data = table("{0} {1}").encode()
    preview = upload(admin_client, f"{LISTS}add/", data, name="club", frequency="counts")
    assert "2 common, 2 uncommon, 2 rare" in text_of(preview)


def test_names_compare_without_case_in_any_alphabet(admin_client):
    make_list("Français", "chat")
    make_list("FRANC\u0327AIS", "chien")
    assert stored("Français") == ["chien"]
    assert (
        "A list has this name" in upload(admin_client, f"{LISTS}add/", b"x", name="FRANÇAIS").text
    )
    small = WordList.objects.get(name="small")
    renamed = admin_client.post(f"{LISTS}{small.pk}/change/", {"name": "FRANÇAIS"})
    assert "Another list has this name" in renamed.text


def test_evidence_and_the_english_offensive_words_leave_other_languages_alone():
    add_evidence()
    switches = {"uses_evidence": True, "hides_offensive": True}
    lexicon = lexicon_of(make_list("es", "negro pena", "es", **switches))
    assert lexicon.words(lexicon.starting_with("n"))[0].flagged is False
    assert len(lexicon) == 2
    assert lexicon.find("waxed") is None


def test_a_ruling_is_folded_as_its_list_is(admin_client):
    spanish = make_list("es", "año", "es")
    for word, word_list in [
        ("NIN\u0303O", spanish.pk),
        ("Piña", ""),
        ("canción", ""),
        ("naïve", ""),
    ]:
        fields = {"word": word, "verdict": "common", "word_list": word_list}
        assert admin_client.post(f"{RULINGS}add/", fields).status_code == 302
    ruled = sorted(Ruling.objects.values_list("word", flat=True))
    assert ruled == ["cancion", "naive", "niño", "piña"]
    refused = admin_client.post(f"{RULINGS}add/", {"word": "мир", "verdict": "common"})
    assert "“М” is not a letter from A to Z." in refused.text
    page = text_of(admin_client.get(f"{RULINGS}lookup/", {"word": "AÑO"}))
    assert "small, as ANO not in the list not offered" in page
    assert "es common common" in page


def test_a_ruling_for_every_list_keeps_to_its_language_whichever_list_is_the_default(admin_client):
    make_list("es", "año pan sol", "es")
    for word, verdict, code in [
        ("selfie", "common", ""),
        ("piña", "rare", ""),
        ("pan", "blocked", "es"),
    ]:
        admin_client.post(
            f"{RULINGS}add/", {"word": word, "verdict": verdict, "language_code": code}
        )

    def offered(name):
        lexicon = find_source(None, WordList.objects.all(), name).lexicon
        return [word for word in ("selfie", "piña", "pan", "sol") if lexicon.word(word)]

    assert offered("small") == ["selfie"]
    assert offered("es") == ["piña", "sol"]
    act(admin_client, "make_default", WordList.objects.get(name="es"))
    assert offered("small") == ["selfie"]
    assert offered("es") == ["piña", "sol"]


def test_every_alphabet_fits_each_of_its_encodings():
    for language in LANGUAGES.values():
        for encoding in language.encodings:
            assert min(language.alphabet.encode(encoding)) >= ord("a")
