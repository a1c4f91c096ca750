"""A teacher pastes a class's words, and prints a set."""

import csv
import gzip
import re

import pytest
from django.utils.http import urlsafe_base64_encode

from solver.engine.languages import ENGLISH, LANGUAGES
from solver.engine.spelling import parse_vocabulary
from solver.models import Ruling
from solver.wordlists import EVERYDAY_FILE
from tests.support import PAGE, command, link_to, make_list, text_of

SPELLINGS = "because February early heart island library minute natural question surprise eight"


def make(client, vocabulary, **more):
    return client.post("/make/", {"vocabulary": vocabulary, "seed": 1, **more}, follow=True)


def keys(page):
    return [sheet.made.words for sheet in page.context["sheets"]]


@pytest.mark.parametrize(
    ("pasted", "entries"),
    [
        ("cat dog  fish", {"cat": "", "dog": "", "fish": ""}),
        ("cat\tdog\tfish", {"cat": "", "dog": "", "fish": ""}),
        ("1. Cat 2. dog", {"cat": "", "dog": ""}),
        ("ice cream\ncat", {"ice cream": "", "cat": ""}),
        ("ice cream, cat; dog", {"ice cream": "", "cat": "", "dog": ""}),
        (
            "1) cat: a pet, small\r\n• **dog** - it barks",
            {"cat": "a pet, small", "dog": "it barks"},
        ),
        ("cat (a pet), dog", {"cat": "a pet", "dog": ""}),
        ("cat (noun): a pet\nweek\t7 days", {"cat": "a pet", "week": "7 days"}),
        ("cat: a pet, dog: ___ and bone", {"cat": "a pet", "dog": "___ and bone"}),
    ],
)
def test_a_list_as_teachers_paste_it(pasted, entries):
    assert parse_vocabulary(pasted, ENGLISH) == entries


def test_an_article_is_no_word_of_the_list():
    pasted = "el niño\nlos libros, una casa"
    assert list(parse_vocabulary(pasted, LANGUAGES["es"])) == ["niño", "libros", "casa"]


def test_a_hundred_long_words_are_allowed():
    words = [f"abcdefgh{a}{b}" for a in "ijklmnopqr" for b in "ijklmnopqr"]
    assert len(parse_vocabulary("\n".join(words), ENGLISH)) == 100


def test_every_usable_word_gets_a_board_with_plain_partners(client, english):
    page = make(client, SPELLINGS.replace(" ", "\n") + "\nmoon\nice cream")
    words, used = set(SPELLINGS.lower().split()), {word for key in keys(page) for word in key}
    with gzip.open(EVERYDAY_FILE, "rt") as lines:
        levels = dict(csv.reader(lines))
    assert words <= used
    assert {levels[word] for word in used - words} <= {"10", "20"}
    assert "The answers use 11 of your 13 words" in text_of(page)
    assert "MOON : a double letter ICE CREAM : more than one word" in text_of(page)
    assert re.findall('class="(sheet[^"]*)"', page.text)[-2:] == ["sheet", "sheet keys"]
    assert len(command("make", "--vocabulary=planet,orbit,comet").splitlines()) == 3


def test_one_board_is_swapped_and_the_others_stay(client, english):
    page = make(client, "planet\norbit\ncomet")
    swapped = client.get(link_to(page, "Swap this board"), follow=True)
    (old, *others), (new, *kept) = keys(page), keys(swapped)
    assert kept == others
    assert set(old) & set(new) == set(old) & {"planet", "orbit", "comet"}
    assert len(keys(client.get(link_to(page, "Another set"), follow=True))) == 3


def test_a_worksheet_has_the_teachers_clue_boxes_and_a_bank_on_request(client, english):
    page = make(client, "because: I ran because it <b>rained\nplanet")
    paper = page.text[page.text.index('class="sheet') : page.text.index('class="sheet keys')]
    assert ("I ran ___ it &lt;b&gt;rained" in paper, "because" in paper) == (True, False)
    boxes = re.findall("<div>((?:<span>.?</span>)+)</div>", paper)
    assert [row.count("<span>") for row in boxes] == [len(w) for key in keys(page) for w in key]
    assert "Word bank" not in paper
    assert re.search(
        "Word bank:.*BECAUSE.*PLANET", client.get(link_to(page, "Add a word bank")).text
    )


def test_a_word_that_the_list_lacks_is_trusted_on_the_pupils_link(client, english):
    page = make(client, "February")
    ((sheet,), played) = page.context["sheets"], ",".join(keys(page)[0])
    assert "Our list lacks FEBRUARY" in page.text
    assert "february" not in sheet.play_url
    play = client.get(f"{sheet.play_url}&played={played}")
    assert (play.context["missing"], play.context["doubted"]) == ("", "")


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
    assert (keys(page), "use 1 of your 2 words" in page.text) == ([("waxed", "dumpling")], True)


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
