"""A teacher pastes a class's words, and prints a set."""

import csv
import gzip
import json
import re
import zlib
from collections import defaultdict

import pytest
from bs4 import BeautifulSoup
from django.core.management import CommandError
from django.utils.http import urlsafe_base64_encode
from markupsafe import escape

from solver.built_in import EVERYDAY_FILE
from solver.engine.board import broken_rule
from solver.engine.languages import LANGUAGES
from solver.models import Ruling
from tests.support import PAGE, command, link_to, make_list, text_of, tiles

SPELLINGS = "because February early heart island library minute natural question surprise eight"


def make(client, vocabulary, **more):
    return client.post("/make/", {"vocabulary": vocabulary, "seed": 1, **more}, follow=True)


def rows(page):
    return [row[:3] for row in page.context["rows"]]


def submit(client, page, form, **changes):
    """Send one of the page's forms as a browser would, with some fields changed."""
    soup = BeautifulSoup(page.text, "html.parser")
    fields = defaultdict(list)
    for field in soup.select_one(form).select("input:not([type=submit]), textarea, select"):
        if field.get("type") != "checkbox" or field.has_attr("checked"):
            chosen = field.select_one("[selected]") or field
            fields[field["name"]].append(chosen.get("value", chosen.text))
    return client.post("/make/", fields | changes, follow=True)


def keys(page):
    return [sheet.made.words for sheet in page.context["sheets"]]


def test_every_usable_word_gets_a_board_with_plain_partners(client, english):
    page = make(client, SPELLINGS.replace(" ", "\n") + "\nmoon\nice cream")
    words, used = set(SPELLINGS.lower().split()), {word for key in keys(page) for word in key}
    with gzip.open(EVERYDAY_FILE, "rt") as lines:
        levels = dict(csv.reader(lines))
    assert words <= used
    assert {levels[word] for word in used - words} <= {"10", "20"}
    assert "No board: a double letter." in page.text
    assert [line.word for line in page.context["lines"]] == ["moon", "ice cream"]
    made = command("make", "--vocabulary=planet,orbit,comet")
    assert all(word in made for word in ("PLANET", "ORBIT", "COMET"))


@pytest.mark.parametrize("seed", range(4))
def test_fifteen_words_take_three_pages_at_most_and_all_are_practised(client, english, seed):
    words = [*SPELLINGS.lower().split(), "box", "necessary", "science", "element"]
    page = make(client, "\n".join(words), seed=seed)
    used = [word for key in keys(page) for word in key]
    assert len(used) == len(set(used))
    assert len(keys(page)) <= 10  # as most boards have two of the words
    assert len(page.context["pages"]) <= 3
    assert set(words) - set(used) == {line.word for line in page.context["lines"]} == {"necessary"}
    assert page.text.count("Join letters to make") == page.text.count("Word bank:") == 1
    assert all(len({*"".join(key[:-1])}) < 12 for key in keys(page))  # or a game would end early
    large = client.get(link_to(page, "One large board to a page"))
    assert len(large.context["pages"]) == len(keys(page)) + 1


def test_one_board_is_swapped_and_the_others_stay(client, english):
    page = make(client, "planet\norbit\ncomet", count=3)
    swapped = client.get(link_to(page, "Swap board"), follow=True)
    old, *others = keys(page)
    new, kept = keys(swapped)[: -len(others)], keys(swapped)[-len(others) :]
    assert kept == others
    assert set(old) & {word for key in new for word in key} == set(old) & {
        "planet",
        "orbit",
        "comet",
    }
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
    bank = sheet.word_bank([])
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
    again = client.get(link_to(page, "Swap board"), follow=True)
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
    assert rows(page) == [("waxed", "", True), ("moon", "", True)]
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


def test_the_page_shows_every_row_with_its_clue_and_a_swap_keeps_them(client, english):
    page = make(client, CELLS)
    for shown in (page, client.get(link_to(page, "Swap board"), follow=True)):
        assert rows(shown) == [
            *(("habitat", "A natural home", True), ("eighty", "8 \xd7 10", True)),
            *(("moon", "", True), ("word meaning week", "", False)),
        ]
        assert f'placeholder="{shown.context["rows"][2].our_clue}"' in shown.text
        assert "<p>8 \xd7 10</p>" in shown.text
        assert "Column of the clues" in shown.text


def test_any_row_of_a_made_set_can_be_edited_unticked_or_added(client, english):
    page = make(client, "planet\norbit\ncomit")
    edits = {"word": ["planet", "orbit", "Comet", "island"], "clue": ["Mars,\r\nsay", "", "", ""]}
    edited = submit(client, page, "#rows", ticked=[0, 2, 3], **edits)
    assert rows(edited) == [
        *(("planet", "Mars, say", True), ("comet", "", True), ("island", "", True)),
        ("orbit", "", False),
    ]
    assert {"planet", "comet", "island"} <= {word for key in keys(edited) for word in key}


@pytest.mark.parametrize(
    ("change", "cause"), [({"ticked": []}, "No word is ticked"), ({"clue": "x" * 151}, "over 150")]
)
def test_rows_that_are_refused_come_back_as_they_were_typed(client, english, change, cause):
    page = submit(client, make(client, "planet"), "#rows", **change)
    assert cause in page.text
    assert rows(page)[0][:2] == ("planet", change.get("clue", ""))


def test_a_line_that_does_not_fit_is_shown_unticked_and_the_api_and_command_name_it(
    client, english
):
    pasted = "garden\npirate\nBonus: whisper, trumpet"
    page = make(client, pasted)
    assert not page.context["sheets"]
    assert [word for word, _, is_ticked in rows(page) if is_ticked] == ["garden", "pirate"]
    made = submit(client, page, "#rows", ticked=[0, 1, 3])
    assert {"garden", "pirate", "whisper"} <= {word for key in keys(made) for word in key}
    named = "“Bonus: whisper, trumpet”"
    assert named in client.get("/api/make", {"vocabulary": pasted}).json()["error"]
    with pytest.raises(CommandError, match=named):
        command("make", f"--vocabulary={pasted}")


@pytest.fixture
def pupils_link(client, english):
    values = ["", "", "1", "element: Gold is one <element>", ""]
    packed = json.dumps([values, ["lnw-mhc-ote-ris science element throw"]]).encode()
    page = client.get(f"/make/{urlsafe_base64_encode(zlib.compress(packed, 9))}/")
    return page.context["sheets"][0].play_url


def test_the_pupils_hints_lead_to_the_sheets_key_with_its_clues(client, pupils_link):
    page = client.get(f"{pupils_link}&hints=next,clue0,clue1")
    assert tiles(page) == "_______ _______ _____"
    assert "Gold is one &lt;___&gt;" in page.text
    assert tiles(client.get(f"{pupils_link}&hints=whole")) == "SCIENCE ELEMENT THROW"
    astray = text_of(client.get(f"{pupils_link}&played=science,element,thin&hints=next"))
    assert "goes another way. Take back THIN to finish with 3 words." in astray


def test_the_pupils_page_offers_the_answers_only_at_the_finish(client, pupils_link):
    page = client.get(f"{pupils_link}&hints=next&check=throw")
    links = re.findall('<a [^>]*href="([^"?#]*)', page.text)
    assert {link for link in links if "/puzzles/" in link and not link.endswith("/play/")} == set()
    assert "sides=" not in page.text.replace("data-sides=", "")
    finish = client.get(f"{pupils_link}&played=science,element,throw")
    assert "It is the answer on your sheet." in finish.text
    assert "Best answer" in client.get(link_to(finish, "See the answers")).text


def test_a_pupils_link_that_is_cut_short_or_for_another_board_says_so(client, pupils_link):
    for address in (pupils_link[:-9], f"{PAGE}play/?{pupils_link.partition('?')[2]}"):
        assert "This address is damaged" in client.get(address).text


def test_a_pupils_link_of_data_format_6_still_trusts_its_words(client, words):
    own = urlsafe_base64_encode(b"awaxed")
    assert "Solved in" in client.get(f"{PAGE}play/?made=1&own={own}&played=awaxed,dumpling").text


def test_a_paste_with_no_word_makes_no_board(client, english):
    page = make(client, "1\t2\n3\t4")
    assert page.status_code == 400
    assert "No word was found" in page.text


def test_the_teacher_chooses_between_columns_with_one_press(client, english):
    page = make(client, "planet\tworld\ncomet\tvisitor")
    assert "could be “planet, comet” or “world, visitor”" in page.text
    chosen = submit(client, page, "#list .choices", word_column=2, clue_column=1)
    assert rows(chosen) == [("world", "planet", True), ("visitor", "comet", True)]
    assert '<option value="2" selected>2: world' in chosen.text
    assert len(rows(submit(client, chosen, "#list .choices", word_column=0))) == 4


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


@pytest.mark.parametrize("of_format_6", [[], ["Passed over as a title or header: “Week 1”."]])
def test_a_set_of_data_format_5_or_6_keeps_its_words_and_clues(client, words, of_format_6):
    values = ["", "", "7", "word: meaning\nwaxed: shiny, dull: no\ndumpling", "", *of_format_6]
    packed = json.dumps([values, ["mna-leu-xdw-pig waxed dumpling"]]).encode()
    page = client.get(f"/make/{urlsafe_base64_encode(zlib.compress(packed, 9))}/")
    assert keys(page) == [("waxed", "dumpling")]
    assert [row[:2] for row in rows(page)] == [
        ("word", "meaning"),
        ("waxed", "shiny, dull: no"),
        ("dumpling", ""),
        *[("week 1", "")] * len(of_format_6),
    ]
