"""A teacher pastes a class's words, and prints a set."""

import csv
import gzip
import json
import re
import zlib

import pytest
from django.utils.http import urlsafe_base64_encode
from markupsafe import escape

from solver.engine.board import broken_rule
from solver.engine.languages import LANGUAGES
from solver.models import Ruling
from solver.wordlists import EVERYDAY_FILE
from tests.support import PAGE, command, link_to, make_list, text_of

SPELLINGS = "because February early heart island library minute natural question surprise eight"


def make(client, vocabulary, **more):
    return client.post("/make/", {"vocabulary": vocabulary, "seed": 1, **more}, follow=True)


def keys(page):
    return [sheet.made.words for sheet in page.context["sheets"]]


def test_every_usable_word_gets_a_board_with_plain_partners(client, english):
    page = make(client, SPELLINGS.replace(" ", "\n") + "\nmoon\nice cream")
    words, used = set(SPELLINGS.lower().split()), {word for key in keys(page) for word in key}
    with gzip.open(EVERYDAY_FILE, "rt") as lines:
        levels = dict(csv.reader(lines))
    assert words <= used
    assert {levels[word] for word in used - words} <= {"10", "20"}
    assert "The answers use 11 of your 13 words" in text_of(page)
    assert "MOON Left out: a double letter. ICE CREAM Left out: more than one word" in text_of(page)
    assert re.findall('class="(sheet[^"]*)"', page.text)[-2:] == ["sheet", "sheet keys"]
    assert len(command("make", "--vocabulary=planet,orbit,comet").splitlines()) == 3


def test_one_board_is_swapped_and_the_others_stay(client, english):
    page = make(client, "planet\norbit\ncomet")
    swapped = client.get(link_to(page, "Swap this board"), follow=True)
    (old, *others), (new, *kept) = keys(page), keys(swapped)
    assert kept == others
    assert set(old) & set(new) == set(old) & {"planet", "orbit", "comet"}
    assert len(keys(client.get(link_to(page, "Another set"), follow=True))) == 3


def test_a_worksheet_has_the_teachers_clue_boxes_and_a_bank(client, english):
    page = make(client, "because: I ran because it <b>rained\nplanet")
    paper = page.text[page.text.index('class="sheet') : page.text.index('class="sheet keys')]
    assert "I ran ___ it &lt;b&gt;rained" in paper
    assert "because" not in paper
    boxes = re.findall("<div>((?:<span>.?</span>)+)</div>", paper)
    assert [row.count("<span>") for row in boxes] == [len(w) for key in keys(page) for w in key]
    assert re.search("Word bank:.*BECAUSE.*PLANET", paper)


def test_clues_and_the_bank_are_on_until_they_are_taken_off(client, english):
    page = client.get("/make/", {"seed": 1}, follow=True)
    (sheet,) = page.context["sheets"]
    assert all(escape(clue.text) in page.text and clue.text for clue in sheet.clues)
    bank = sheet.word_bank()
    assert len(bank) == 8
    assert set(sheet.made.words) < set(bank)
    assert [word for word in bank if broken_rule(sheet.made.board, word)] == []
    page = client.get(link_to(page, "Take the word bank off"))
    assert "Word bank:" not in page.text
    assert 'name="bank" value="0"' in page.text
    page = client.get(link_to(page, "Another board"), follow=True)
    assert page.context["has_clues"]
    assert page.context["has_bank"] is False


@pytest.mark.parametrize("vocabulary", ["dumpling", "dumpling\nwaxed"])
def test_swap_says_when_it_has_nothing_else(client, db, vocabulary):
    make_list("few", "waxed")
    page = make(client, vocabulary, count=2, list="few")
    again = client.get(link_to(page, "Swap this board"), follow=True)
    assert again.text.count("nothing else to offer") == 1
    assert keys(again) == keys(page)
    assert "swap" not in link_to(again, "Take the word bank off")


def test_a_word_that_the_list_lacks_is_trusted_on_the_pupils_link(client, english):
    page = make(client, "February")
    ((sheet,), played) = page.context["sheets"], ",".join(keys(page)[0])
    assert "Our list lacks FEBRUARY" in page.text
    assert "february" not in sheet.play_url
    play = client.get(f"{sheet.play_url}&played={played}")
    assert play.context["missing"] == ""
    assert play.context["doubted"] == ""


def test_spanish_words_on_the_english_list_get_an_offer(client, words):
    make_list("spanish", "hola", "es")
    page = make(client, "el niño\naño")
    assert "EL NIÑO: English has no Ñ" in page.text
    assert 'name="list" value="spanish">Make them with' in page.text


def test_a_bookmarked_key_says_that_its_word_has_been_blocked(client, words):
    address = make(client, "waxed\ndumpling").redirect_chain[-1][0]
    Ruling.objects.create(word="waxed", verdict="blocked")
    Ruling.objects.create(word="dumpling", verdict="blocked")
    assert "since been blocked on this site: WAXED, DUMPLING" in client.get(address).text


def test_a_set_of_an_earlier_release_still_opens(client, words):
    token = urlsafe_base64_encode(b",,7,waxed moon\nmna-leu-xdw-pig waxed dumpling\n")
    page = client.get(f"/make/{token}/")
    assert keys(page) == [("waxed", "dumpling")]
    assert "use 1 of your 2 words" in page.text
    assert page.context["has_clues"] is False
    assert page.context["has_bank"] is False


def test_a_printed_link_outlives_the_lists_name(client, words):
    spanish = make_list("spanish", "waxed", "es")
    for name in ("español", "castellano"):
        spanish.name = name
        spanish.save()
    assert client.get(f"{PAGE}play/?list=Spanish").context["source"].name == "castellano"
    assert link_to(client.get(f"{PAGE}play/?list=gone"), "in Spanish").endswith("=castellano")


@pytest.mark.parametrize(
    ("code", "ordered"),
    [("es", "ano anu aña aos nube ñu oca"), ("de", "bar bäst bat"), ("sv", "zon år är ör")],
)
def test_words_sort_by_their_languages_alphabet(code, ordered):
    assert sorted(set(ordered.split()), key=LANGUAGES[code].sort_key) == ordered.split()


def test_all_words_has_its_letters_in_the_alphabets_order(client, words):
    make_list("es", "oca ñoca noca", "es")
    page = client.get("/puzzles/nña-ox-c/words/?list=es")
    assert [letter for letter, _ in page.context["first_letters"]] == ["n", "ñ", "o"]


def test_a_search_of_rulings_is_folded_as_their_words_are(admin_client, words):
    Ruling.objects.create(word="cancion", verdict="rare", language_code="es")
    Ruling.objects.create(word="ano", verdict="rare", language_code="es")
    for typed, count in {"CANCIÓN": 1, "año": 0}.items():
        page = admin_client.get("/admin/solver/ruling/", {"q": typed})
        assert page.context["cl"].result_count == count


CELLS = "\tWord\tMeaning\tWeek\n1\tHabitat\tA natural home\tspring\n2\tEighty\t8 \xd7 10\n3\tMoon"


def test_the_page_shows_how_pasted_cells_were_read_and_a_swap_keeps_that(client, english):
    page = make(client, CELLS)
    for shown in (page, client.get(link_to(page, "Swap this board"), follow=True)):
        text = text_of(shown)
        assert "HABITAT A natural home EIGHTY 8 \xd7 10 MOON Left out: a double letter." in text
        assert "Passed over as a title or header: “Word Meaning Week”." in text
        assert "Passed over as text beside a word: “spring”." in text
        assert "<p>8 \xd7 10</p>" in shown.text


def test_a_paste_with_no_word_makes_no_board(client, english):
    page = make(client, "1\t2\n3\t4")
    assert page.status_code == 400
    assert "No word was found" in page.text


def test_the_teacher_chooses_between_columns_with_one_press(client, english):
    page = make(client, "planet\tworld\ncomet\tvisitor")
    buttons = re.findall(r'(?s)name="vocabulary" value="(.*?)">(.*?)<', page.text)
    assert [label for _, label in buttons] == [
        "The words are in column 1",
        "The words are in column 2",
        "They are all words",
    ]
    chosen = make(client, ["planet\tworld\ncomet\tvisitor", buttons[0][0]])
    assert "PLANET world COMET visitor" in text_of(chosen)


def test_a_clue_never_prints_its_answer_whatever_its_accents(client, db):
    make_list("spanish", "cancion nervudols", "es")
    page = make(client, "canción: Una CANCIÓN, dos canciones")
    assert page.context["sheets"][0].clues[0].text == "Una ___, dos ___es"


@pytest.mark.parametrize("pasted", ["canción", "niño\ncanción", "el niño\ncanción de cuna"])
def test_an_accent_does_not_hide_the_offer_of_the_spanish_list(client, words, pasted):
    make_list("spanish", "hola", "es")
    make_list("german", "hallo", "de")
    assert re.findall('name="list" value="(.*?)">Make', make(client, pasted).text) == ["spanish"]


def test_the_forms_keep_a_list_that_has_been_renamed(client, words):
    spanish = make_list("spanish", "waxed dumpling", "es")
    address = make(client, "waxed\ndumpling", list="spanish").redirect_chain[-1][0]
    spanish.name = "castellano"
    spanish.save()
    for page in (client.get(address), client.get("/?list=spanish")):
        assert '<option value="castellano" selected>' in page.text


def test_a_set_of_data_format_5_keeps_its_words_and_clues(client, words):
    values = ["", "", "7", "word: meaning\nwaxed: shiny, dull: no\ndumpling", ""]
    packed = json.dumps([values, ["mna-leu-xdw-pig waxed dumpling"]]).encode()
    page = client.get(f"/make/{urlsafe_base64_encode(zlib.compress(packed, 9))}/")
    assert [line[:2] for line in page.context["account"]] == [
        ("word", "meaning"),
        ("waxed", "shiny, dull: no"),
        ("dumpling", ""),
    ]
