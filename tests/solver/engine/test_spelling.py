from string import ascii_lowercase
from textwrap import wrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solver.engine.errors import InputError
from solver.engine.spelling import parse_board, parse_words

SQUARES = [
    "  T I A\nM       H\nW       R\nP       L\n  G E C\n",
    "   T I A\n  +-----+\nM |     | H\nW |     | R\nP |     | L\n  +-----+\n   G E C",
    " TIA\n ┌─┐\nM│ │H\nW│ │R\nP│ │L\n └─┘\n GEC",
    "T I A\nM H\nW R\nP L\nG E C",
    "\tT\tI\tA\nM\t\t\t\tH\nW\t\t\t\tR\nP\t\t\t\tL\n\tG\tE\tC",
]


@pytest.mark.parametrize(
    "typed",
    [
        *(
            gap.join(["tia", "hrl", "gec", "mwp"])
            for gap in [*" ,-:|+\u2013\xa0\t", ", ", " / ", ""]
        ),
        "  Tiahrlgecmwp. ",
        "t i a h r l g e c m w p",
        "T,I,A  H,R,L  G,E,C  M,W,P",
        "TIA\r\nHRL\r\n\r\nGEC\r\nMWP\r\n",
        '["TIA","HRL","GEC","MWP"]',
        "{{t,i,a},{h,r,l},{g,e,c},{m,w,p}}",
        "Top: TIA Right: HRL Bottom: GEC Left: MWP",
        "left M W P, top T I A, bottom G E C, right H R L",
        *SQUARES,
        *(square.replace("\n", " / ") for square in SQUARES),
        *(square.replace("\n", " ") for square in SQUARES[:3]),
        "T: TIA, R: HRL, B: GEC, L: MWP",
        "L=M W P T=T I A R=H R L B=G E C",
        "-t tia -r hrl -b gec -l mwp",
        "--top tia --right hrl --bottom gec --left mwp",
        "N: TIA E: HRL S: GEC W: MWP",
        "Top side: TIA, right side: HRL, bottom side: GEC, left side: MWP",
        "1. TIA 2. HRL 3. GEC 4. MWP",
        "Side 1: TIA, Side 2: HRL, Side 3: GEC, Side 4: MWP",
        *("Board: TIA HRL GEC MWP", "TIA, HRL, GEC and MWP", "tia, hrl, gec, and mwp"),
        *(
            "My puzzle is TIA-HRL-GEC-MWP",
            "solve tia hrl gec mwp please",
            "The box TIA HRL GEC MWP",
        ),
        *("Today's letters are tiahrlgecmwp!", "Sides: t,i,a h,r,l g,e,c m,w,p"),
        *("2025-01-31 TIA HRL GEC MWP", "https://example.org/puzzles/tia-hrl-gec-mwp/play/"),
        *('{"sides": ["TIA","HRL","GEC","MWP"]}', '"tia", "hrl", "gec" and "mwp"'),
        *("TIA HRL GEC and MWP", "tia, hrl, gec & mwp", f"Board:\n{SQUARES[0]}"),
        "My board. Top: TIA, right: HRL, bottom: GEC and left: MWP",
        "\ufeffti\u200ba \uff48rl gec mwp",
    ],
)
def test_a_board_is_read_however_it_is_typed(typed):
    assert str(parse_board(typed)) == "tia-hrl-gec-mwp"


@pytest.mark.parametrize(
    ("typed", "board"),
    [
        ("TOP: AEI: LNR: CSU", "top-aei-lnr-csu"),
        ("Left: TOP Top: AEI Right: LNR Bottom: CSU", "aei-lnr-csu-top"),
        ("Top: SIDE Right: ABCF Bottom: GHJK Left: LMNO", "side-abcf-ghjk-lmno"),
        ("n g l k c x a w", "n-g-l-k-c-x-a-w"),
        ("r,p q,h x,i z,g", "rp-qh-xi-zg"),
        ("t-mna-r-leu-b-xdw-l-pig", "t-mna-r-leu-b-xdw-l-pig"),
        ("abcd ef gh ijkl", "abcd-ef-gh-ijkl"),
        ("tia\nmh\nwr\npl\ngec", "tia-mh-wr-pl-gec"),
        ("a b\nc d\ne f\ng h", "ab-cd-ef-gh"),
        ("TIA HRL AND MWP", "tia-hrl-and-mwp"),
        ("tia-hrl-gec-and-mwp", "tia-hrl-gec-and-mwp"),
        ("TIA HRL GEC MWP BOA", "tia-hrl-gec-mwp-boa"),
        ("tia hrl gec mwp bond", "tia-hrl-gec-mwp-bond"),
        ("Tia hrl gec mwp xyz", "tia-hrl-gec-mwp-xyz"),
        ("TIA HRL GEC MWP XYZT", "tia-hrl-gec-mwp-xyzt"),
        ("lua sgc yhk zop, bfd", "lua-sgc-yhk-zop-bfd"),
        ("Box tia hrl gec mwp", "box-tia-hrl-gec-mwp"),
        ("tia, hrl and mwp", "tia-hrl-mwp"),
        ("top-left-right", "top-left-right"),
        ("c-gv-jde-luis", "c-gv-jde-luis"),
    ],
)
def test_other_shapes_and_sides_that_look_like_labels(typed, board):
    assert str(parse_board(typed)) == board


@given(st.permutations(ascii_lowercase), st.integers(1, 4), st.randoms())
def test_a_fifth_side_is_never_lost_however_it_is_written(letters, size, chance):
    sides = [*wrap("".join(letters[:12]), 3), "".join(letters[12 : 12 + size])]
    chance.shuffle(sides)
    spellings = (chance.choice([side, side.upper(), side.title()]) for side in sides)
    typed = "".join(side + chance.choice([" ", ", ", "-", ": "]) for side in spellings)
    assert parse_board(typed).sides == tuple(sides)


def test_identity_ignores_the_order_of_sides_and_letters():
    identity = parse_board("tia-hrl-gec-mwp").identity
    assert parse_board("PWM AIT CEG LRH").identity == identity
    assert parse_board("tih-arl-gec-mwp").identity != identity


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "Enter the sides"),
        ("tiahrlgecmw", "11 letters with no separators. Enter all 12"),
        ("tia hrl gec mw0", "“0”"),
        ("tia hrl\0", "U[+]0000"),
        ("tta hrl gec mwp", "T is twice on one side"),
        ("abcde fghij klmno pqrst", "20 distinct letters, and the limit is 16"),
        ("abcdefghi jk", "9 letters, and the limit is 8"),
        ("a b c d e f g h i", "9 sides, and the limit is 8"),
        ("top abc right def bottom ghi left", "The left side has no letters"),
        ("Top: TIA Right: HRL Bottom: GEC", "The left side is missing"),
        ("T: TIA R: HRL B: GEC", "The left side is missing"),
        ("T: T I A L: M W P B: G E C", "The right side is missing"),
        ("TIA top HRL right GEC bottom MWP left", "Put each label before its side"),
        ("tia hrl gec and mwp", "enter tia-hrl-gec-and-mwp. If you mean TIA HRL GEC MWP, enter"),
        ("tia hrl gec mwp xxy", "X is twice on one side, XXY. If you mean TIA HRL GEC MWP,"),
        ("TIA HRL GEC MWP, before JUY ICB HOE LFT", "TIA HRL GEC MWP or JUY ICB HOE LFT"),
        ("a" * 301, "301 characters, and the limit is 300"),
    ],
)
def test_a_refusal_names_the_cause(typed, cause):
    with pytest.raises(InputError, match=cause):
        parse_board(typed)


def test_a_board_unlike_the_games_gets_a_note():
    assert parse_board("tia hrl gec mwp").notes() == []
    assert "MW has 2" in parse_board("tia hrl gec mw").notes()[0]
    assert "T stands on 2 sides" in parse_board("tia hrl gec mwt").notes()[0]


def test_words_are_read_however_they_are_typed():
    assert parse_words(" WAXED - Dumpling,\ngem. ") == ("waxed", "dumpling", "gem")
