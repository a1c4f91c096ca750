"""A pasted list is read right or asked about, and every line of it ends as a row."""

import re
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solver.engine.errors import InputError
from solver.engine.languages import ENGLISH, LANGUAGES
from solver.readers.pastes import read_paste
from tests.support import made_up_words

TWO = "habitat: a natural home\nmagnet: it pulls iron"
MADE_UP = made_up_words("en", 200)
CELLS = "{}\thabitat\ta natural home\n{}\tmagnet\tit pulls iron"


def ticked(paste):
    return "\n".join(f"{word}: {clue}" if clue else word for word, clue in paste.clues.items())


def unticked(paste):
    return [row.word for row in paste.rows if not row.is_ticked]


@pytest.mark.parametrize(
    ("pasted", "understood"),
    [
        ("cat dog fish", "cat\ndog\nfish"),
        ("cat dog  fish", "cat\ndog\nfish"),
        ("cat\tdog\tfish", "cat\ndog\nfish"),
        ("1. Cat 2. dog", "cat\ndog"),
        ("ice cream\ncat\ndog", "ice cream\ncat\ndog"),
        ("ice cream, cat; dog", "ice cream\ncat\ndog"),
        ("cat, dog, fish,\nbird, cow", "cat\ndog\nfish\nbird\ncow"),
        ("cat dog fish\nbird cow pig\nhen", "cat\ndog\nfish\nbird\ncow\npig\nhen"),
        ("planet, the sun, comet, orbit, moon", "planet\nthe sun\ncomet\norbit\nmoon"),
        ("piece / peace\nwhole / hole", "piece\npeace\nwhole\nhole"),
        ("1) cat: a pet, small\r\n• **dog** - it barks", "cat: a pet, small\ndog: it barks"),
        ("cat (a pet), dog", "cat: a pet\ndog"),
        ("cat (noun): a pet\nweek\t7 days", "cat: a pet\nweek: 7 days"),
        ("cat: a pet, dog: ___ and bone", "cat: a pet\ndog: ___ and bone"),
        ("child/children\nquick(ly): fast", "child\nchildren\nquick: fast\nquickly: fast"),
        (f"{TWO}\nisland", f"{TWO}\nisland"),
        *[(CELLS.format(*firsts), TWO) for firsts in ("12", ("1.1", "1.2"), ("3/9", "Sep 10"))],
        ("habitat\t2025-09-01\nmagnet\t2025-09-08", "habitat\nmagnet"),
        ("1.1\thabitat\n1.2\tmagnet", "habitat\nmagnet"),
        ("•\thabitat: a natural home\n\uf0b7\tmagnet - it pulls iron", TWO),
        (CELLS.format("a.", "iii."), TWO),
        ("habitat,a natural home\nmagnet,it pulls iron", TWO),
        ("1;habitat;a natural home\n2;magnet;it pulls iron", TWO),
        ("a natural home\thabitat\nit pulls iron\tmagnet", TWO),
        ("habitat\tnoun\ta natural home\nmagnet\tnoun\tit pulls iron", TWO),
        ("habitat,a natural home,Frogs like it\nmagnet,it pulls iron,Try one", TWO),
        ("cat a small pet\ndog a loud pet", "cat: a small pet\ndog: a loud pet"),
        ('habitat\t"a natural\nhome"\nmagnet\tit pulls iron', TWO),
        ("habitat,a natural home", "habitat: a natural home"),
        ("orbit,a path, a loop\nmagnet,it pulls", "orbit: a path, a loop\nmagnet: it pulls"),
        (
            '"orbit","a path, a loop"\n"magnet","it pulls"',
            "orbit: a path, a loop\nmagnet: it pulls",
        ),
        ("eighty: 8 \xd7 10\nten: 10", "eighty: 8 \xd7 10\nten: 10"),
        ("quiet: not loud; opposite: noisy", "quiet: not loud; opposite: noisy"),
        ("smile: like this :)\nhash: the # sign", "smile: like this :)\nhash: the # sign"),
        ("term\ta part of a year\nlist\ta row", "term: a part of a year\nlist: a row"),
        ("Cat\tPet\nDog\tA loud pet\nCow\tIt moos", "cat: Pet\ndog: A loud pet\ncow: It moos"),
        ("Dictionary: a book of words\ncat", "dictionary: a book of words\ncat"),
        ("February\ncat\ndog", "february\ncat\ndog"),
    ],
)
def test_a_list_of_one_shape_is_read_without_a_question(pasted, understood):
    paste = read_paste(pasted, ENGLISH)
    assert ticked(paste) == understood
    assert paste.doubt == ""
    assert unticked(paste) == []


@pytest.mark.parametrize(
    ("top", "rest"),
    [
        *[
            (header, CELLS.format(1, 2))
            for header in (
                "Number\tSpelling word\tMy clue",
                "No.\tAnswer\tQuestion",
                "\tWord\tClue",
            )
        ],
        ("Vocab\tSense", TWO.replace(": ", "\t")),
        ("Week 3", TWO.replace(": ", "\t")),
        ("| Clue | Word |\n|---|---|", "|a natural home|**habitat**|\n| it pulls iron | magnet |"),
        *[(title, TWO) for title in ("Word: Meaning", "Words", "Unit 3: Science", "Animals:")],
        *[
            (title, TWO)
            for title in ("Spelling words", "# Our list", "Name: ______", "Week 12 spelling")
        ],
    ],
)
def test_a_title_or_a_header_is_unticked_without_a_question(top, rest):
    paste = read_paste(f"{top}\n{rest}", ENGLISH)
    assert ticked(paste) == TWO
    assert paste.doubt == ""
    assert len(unticked(paste)) == 1


SHEET = "Name: ____\nRule: add a suffix\nLook, say, cover\ngarden\npirate\nblanket\nBonus: elf, imp"
CARDS = "Word: Frugal\nDefinition: careful with money\n\nWord: Hamlet\nDefinition: a small village"


@pytest.mark.parametrize(
    ("pasted", "sure", "on_offer"),
    [
        (SHEET, "garden pirate blanket", "elf imp"),
        (CARDS, "", "frugal hamlet"),
        ("Spelling words: cat dog fish", "", "cat dog fish"),
        ("Week 1: cat", "", "cat"),
        ("Week 1: cat, dog\nWeek 2: fish, bird", "", "cat dog fish bird"),
        ("Week 1: cat, dog\nfish\nbird", "fish bird", "cat dog"),
        ("List 2: (The Lost Kite) wind, string, cloud", "", "wind string cloud"),
        ("New York City\nParis", "paris", "york"),
        ("New York City\nParis\nLondon", "paris london", "york"),
        ("comet: an icy visitor\ncat\ndog", "cat dog", "comet"),
        ("cat\ndog\nChallenge words\nfish", "cat dog fish", ""),
        (f"{CELLS.format(1, 2)}\nWeek 2", "habitat magnet", ""),
    ],
)
def test_a_line_of_another_shape_is_never_a_word_but_its_words_can_be_ticked(
    pasted, sure, on_offer
):
    paste = read_paste(pasted, ENGLISH)
    assert list(paste.clues) == sure.split()
    assert set(on_offer.split()) <= set(unticked(paste))
    assert re.search("“(.*?)”", paste.doubt)[1] in pasted


@pytest.mark.parametrize("gap", ["\t", ",", ", "])
def test_two_columns_of_single_words_are_asked_about_and_any_can_be_chosen(gap):
    pasted = f"big{gap}large\nsmall{gap}tiny"
    assert "“big, small” or “large, tiny”" in read_paste(pasted, ENGLISH).doubt
    chosen = [read_paste(pasted, ENGLISH, columns) for columns in ((1, 2), (2, 1), (2, 0), (0, 0))]
    assert [*map(ticked, chosen)] == [
        *("big: large\nsmall: tiny", "large: big\ntiny: small"),
        *("large\ntiny", "big\nlarge\nsmall\ntiny"),
    ]
    assert not any(paste.doubt for paste in chosen)


def test_a_header_settles_which_column_has_the_words():
    assert read_paste("Synonym,Word\nlarge,big\ntiny,small", ENGLISH).clues["big"] == "large"


@pytest.mark.parametrize("pasted", ["12\n13", "•\t\n•"])
def test_a_paste_without_a_word_is_refused(pasted):
    with pytest.raises(InputError, match="No word was found"):
        read_paste(pasted, ENGLISH)


def test_an_article_is_no_word_of_the_list():
    pasted = "el niño\nlos libros\nuna casa"
    assert list(read_paste(pasted, LANGUAGES["es"]).clues) == ["niño", "libros", "casa"]


def test_a_hundred_long_words_are_allowed():
    words = [f"abcdefgh{a}{b}" for a in "ijklmnopqr" for b in "ijklmnopqr"]
    assert len(read_paste("\n".join(words), ENGLISH).clues) == 100


LINES = [
    *("{}", "{} {}", "{} {} {}", "{}: {} {}", "{}: {}", "{}, {}", "{}, the {}, {}", "{} / {}"),
    *("{}\t{}", "1\t{}\ta {} {}", "\t\t{}", "{};{};{}", "| {} | {} |", "{} ({})", "{} - {}", "{}:"),
    *("Week 1: {}", "1. {} 2. {}", "{}: ____", "# {}", "Word: {}", "({}) {}", "{} 7", "{}?", '"{}'),
]


@given(st.lists(st.sampled_from(LINES), min_size=1, max_size=4), st.randoms(use_true_random=False))
@settings(max_examples=600)
def test_every_line_ends_as_a_row_ticked_or_not(patterns, chance):
    words = iter(chance.sample(MADE_UP, 36))
    own = [[next(words) for _ in range(3)] for _ in range(chance.randint(1, 12))]
    cased = chance.choice([str.lower, str.capitalize, str.upper])
    lines = [cased(chance.choice(patterns).format(*each)) for each in own]
    rows = read_paste("\n".join(lines), ENGLISH).rows
    shown = set(re.findall("[a-z]+", " ".join(row.word + " " + row.clue for row in rows).lower()))
    assert [line for line, each in zip(lines, own, strict=True) if shown.isdisjoint(each)] == []


def test_a_table_built_from_known_words_gives_them_back():
    chance = Random(3)
    clues = [
        "a natural home",
        "8 \xd7 10 of them",
        "not loud; opposite: noisy",
        "it is red, or pink",
    ]
    for _ in range(300):
        known = {w: chance.choice(clues) for w in chance.sample(MADE_UP, chance.randint(2, 9))}
        gap, marker = chance.choice("\t,;"), chance.choice(["", "{}", "{}.", "•"])
        label, has_header = chance.choice(["", "noun"]), chance.random() < 0.5
        header = ["#" * bool(marker), "Word", "Type" * bool(label), "Definition"]
        rows = [
            [marker.format(number), word.title(), label, f'"{clue}"' if gap in clue else clue]
            for number, (word, clue) in enumerate(known.items(), start=1)
        ]
        pasted = "\r\n".join(gap.join(filter(None, row)) for row in [header] * has_header + rows)
        assert read_paste(pasted, ENGLISH).clues == known, pasted
