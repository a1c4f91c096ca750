"""A pasted list gives its words and clues, and an account of everything else."""

import re
from random import Random

import pytest

from solver.engine.errors import InputError
from solver.engine.languages import ENGLISH, LANGUAGES
from solver.pastes import ColumnsInDoubtError, read_paste
from tests.support import made_up_words

TWO = "habitat: a natural home\nmagnet: it pulls iron"


@pytest.mark.parametrize(
    ("pasted", "understood"),
    [
        ("cat dog  fish", "cat\ndog\nfish"),
        ("cat\tdog\tfish", "cat\ndog\nfish"),
        ("1. Cat 2. dog", "cat\ndog"),
        ("ice cream\ncat", "ice cream\ncat"),
        ("ice cream, cat; dog", "ice cream\ncat\ndog"),
        ("cat, dog, fish,\nbird, cow", "cat\ndog\nfish\nbird\ncow"),
        ("cat dog fish\nbird cow", "cat\ndog\nfish\nbird\ncow"),
        ("1) cat: a pet, small\r\n• **dog** - it barks", "cat: a pet, small\ndog: it barks"),
        ("cat (a pet), dog", "cat: a pet\ndog"),
        ("cat (noun): a pet\nweek\t7 days", "cat: a pet\nweek: 7 days"),
        ("cat: a pet, dog: ___ and bone", "cat: a pet\ndog: ___ and bone"),
        ("child/children\nquick(ly): fast", "child\nchildren\nquick: fast\nquickly: fast"),
        ("1\tHabitat\ta natural home\n2\tMagnet\tit pulls iron", TWO),
        ("•\thabitat: a natural home\n\uf0b7\tmagnet - it pulls iron", TWO),
        ("a.\thabitat\ta natural home\niii.\tmagnet\tit pulls iron", TWO),
        ("habitat,a natural home\nmagnet,it pulls iron", TWO),
        ("cat,a small\tpet\ndog,a loud pet", "cat: a small pet\ndog: a loud pet"),
        ("1;habitat;a natural home\n2;magnet;it pulls iron", TWO),
        ("a natural home\thabitat\nit pulls iron\tmagnet", TWO),
        ("cat a small pet\ndog a loud pet", "cat: a small pet\ndog: a loud pet"),
        ('habitat\t"a natural\nhome"\nmagnet\tit pulls iron', TWO),
        ("habitat,a natural home", "habitat: a natural home"),
        ("cat\ndog\nhabitat, a home, or a range", "cat\ndog\nhabitat: a home, or a range"),
        (
            "orbit,a path, round a star\nmagnet,it pulls",
            "orbit: a path, round a star\nmagnet: it pulls",
        ),
        (
            '"orbit","a path, a loop"\n"magnet","it pulls"',
            "orbit: a path, a loop\nmagnet: it pulls",
        ),
        ("eighty: 8 \xd7 10\nten: 10", "eighty: 8 \xd7 10\nten: 10"),
        ("quiet: not loud; opposite: noisy", "quiet: not loud; opposite: noisy"),
        ("cat\nquiet: soft (adj), as in: hush", "cat\nquiet: soft (adj), as in: hush"),
        ("smile: like this :)\nhash: the # sign", "smile: like this :)\nhash: the # sign"),
        (
            "term\ta part of the year\nlist\ta row of items",
            "term: a part of the year\nlist: a row of items",
        ),
        ("Dictionary: a book of words\ncat", "dictionary: a book of words\ncat"),
    ],
)
def test_a_list_as_teachers_paste_it_loses_nothing(pasted, understood):
    paste = read_paste(pasted, ENGLISH)
    assert paste.text == understood
    assert paste.passed_over == []


@pytest.mark.parametrize(
    ("pasted", "passed_over"),
    [
        (
            "No.\tWord\tMeaning\n1\tHabitat\ta natural home\n2\tMagnet\tit pulls iron",
            ["No. Word Meaning"],
        ),
        (f"Word: Meaning\n{TWO}", ["Word: Meaning"]),
        (f"Words\n{TWO}", ["Words"]),
        (f"Unit 3: Science\n{TWO}\n12", ["Unit 3: Science", "12"]),
        (f"Spelling words:\n{TWO}\nHabitat: again", ["Spelling words:", "habitat again"]),
        (
            "| Clue | Word |\n|---|---|\n|a natural home|**habitat**|\n| it pulls iron | magnet |",
            ["Clue Word"],
        ),
        ("habitat\tnoun\ta natural home\nmagnet\tnoun\tit pulls iron", ["noun", "noun"]),
        (
            "habitat,a natural home,Frogs like it\nmagnet,it pulls iron,Try one",
            ["Frogs like it", "Try one"],
        ),
    ],
)
def test_what_is_no_word_and_no_clue_is_reported(pasted, passed_over):
    paste = read_paste(pasted, ENGLISH)
    assert paste.text == TWO
    assert re.findall("“(.*?)”", " ".join(paste.passed_over)) == passed_over


def test_words_may_follow_a_heading_on_its_line():
    assert (
        read_paste("Week 1: cat, dog\nWeek 2: fish, bird", ENGLISH).text == "cat\ndog\nfish\nbird"
    )


@pytest.mark.parametrize("gap", ["\t", ",", ", "])
def test_two_columns_of_single_words_are_asked_about(gap):
    with pytest.raises(ColumnsInDoubtError, match="“big: large; small: tiny” or") as doubt:
        read_paste(f"big{gap}large\nsmall{gap}tiny", ENGLISH)
    assert [reading.text for reading in doubt.value.readings] == [
        "big: large\nsmall: tiny",
        "large: big\ntiny: small",
        "big\nlarge\nsmall\ntiny",
    ]


def test_a_header_settles_which_column_has_the_words():
    assert read_paste("Synonym,Word\nlarge,big\ntiny,small", ENGLISH).clues["big"] == "large"


@pytest.mark.parametrize("pasted", ["12\n13", "Word\tMeaning", "•\t\n•", "Spelling words"])
def test_a_paste_without_a_word_is_refused(pasted):
    with pytest.raises(InputError, match="No word was found"):
        read_paste(pasted, ENGLISH)


def test_an_article_is_no_word_of_the_list():
    pasted = "el niño\nlos libros, una casa"
    assert list(read_paste(pasted, LANGUAGES["es"]).clues) == ["niño", "libros", "casa"]


def test_a_hundred_long_words_are_allowed():
    words = [f"abcdefgh{a}{b}" for a in "ijklmnopqr" for b in "ijklmnopqr"]
    assert len(read_paste("\n".join(words), ENGLISH).clues) == 100


def test_a_table_built_from_known_words_gives_them_back_and_so_does_its_own_text():
    chance, words = Random(3), made_up_words("en", 200)
    clues = [
        "a natural home",
        "8 \xd7 10 of them",
        "not loud; opposite: noisy",
        "it is red, or pink",
    ]
    for _ in range(300):
        known = {word: chance.choice(clues) for word in chance.sample(words, chance.randint(2, 9))}
        gap, marker = chance.choice("\t,;"), chance.choice(["", "{}", "{}.", "•"])
        label, has_header = chance.choice(["", "noun"]), chance.random() < 0.5
        header = ["#" * bool(marker), "Word", "Type" * bool(label), "Definition"]
        rows = [
            [marker.format(number), word.title(), label, f'"{clue}"' if gap in clue else clue]
            for number, (word, clue) in enumerate(known.items(), start=1)
        ]
        pasted = "\r\n".join(gap.join(filter(None, row)) for row in [header] * has_header + rows)
        paste = read_paste(pasted, ENGLISH)
        assert paste.clues == known, pasted
        assert read_paste(paste.text, ENGLISH).clues == known, pasted
