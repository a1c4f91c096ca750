import re

import pytest

from solver.engine.spelling import parse_board
from tests.support import draw, sketch


def dots(svg):
    found = re.findall(r'cx="(\d+)" cy="(\d+)".*?>(\w?)</text>', svg)
    return [(letter or ".", complex(int(x), int(y))) for x, y, letter in found]


def lines(svg):
    return [points.split() for points in re.findall('<polyline [^>]*points="([^"]*)"', svg)]


def test_sides_are_top_right_bottom_left_and_read_rightwards_or_downwards():
    at = dict(dots(draw(parse_board("abc def ghi jkl"))))
    assert at["A"].real < at["C"].real < at["D"].real
    assert at["J"].real < at["G"].real < at["I"].real
    assert at["A"].imag < at["D"].imag < at["F"].imag < at["G"].imag
    assert at["J"].imag < at["L"].imag


def test_a_double_letter_is_drawn_across_two_sides():
    (line,) = lines(draw(parse_board("lo-lo-b-a"), ("ball",)))
    assert len(set(line)) == 4


def test_the_path_joins_up_where_a_letter_stands_on_two_sides():
    first, second = lines(draw(parse_board("tia-hrl-gec-mwt"), ("cartwright", "tamale")))
    assert first[-1] == second[0]


@pytest.mark.parametrize(
    ("typed", "letters"),
    [("", "............"), ("tiah", "TIAH........"), ("tia h0", "TIAH........"), ("ab cd", "ABCD")],
)
def test_a_half_typed_board_is_sketched(typed, letters):
    assert "".join(letter for letter, _ in dots(sketch(typed))) == letters


def test_a_letter_whose_capital_is_several_characters_takes_one_place():
    assert re.findall(">(.)</text>", sketch("ΐǰß")) == ["Ι", "J", "ẞ"]


def test_no_template_switches_escaping_which_threads_would_share(settings):
    templates = list((settings.BASE_DIR / "templates/pages").rglob("*.*"))
    assert templates
    assert [path for path in templates if "autoescape" in path.read_text()] == []


def test_markup_that_is_typed_for_a_sketch_stays_out_of_it():
    assert re.findall(">(.)</text>", sketch('a<b "c&')) == ["A", "B", "C"]
