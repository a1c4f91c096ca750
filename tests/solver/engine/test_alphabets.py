from random import Random

import pytest

from solver.engine.answers import Order, Query
from solver.engine.board import Board
from solver.engine.errors import Budget
from solver.engine.languages import LANGUAGES
from solver.engine.lexicon import Lexicon
from solver.engine.search import solve
from solver.engine.words import Tier
from tests.solver.engine import brute_force


@pytest.mark.parametrize("language", LANGUAGES.values(), ids=LANGUAGES)
@pytest.mark.parametrize("shared", [0, 1])
def test_answers_in_every_alphabet_equal_the_oracles(language, shared):
    chance, answered = Random(language.code), 0
    for _ in range(12):
        letters = [*language.alphabet[-3:], *chance.sample(language.alphabet[:-3], 4)]
        chance.shuffle(letters)
        sides = tuple("".join(letters[n : n + 2 + shared]) for n in (0, 2, 4))
        words = {"".join(chance.choices(letters, k=chance.randint(3, 5))) for _ in range(250)}
        built = Lexicon(((word, Tier.COMMON) for word in words), language=language)
        lexicon = Lexicon.from_file(b"".join(built.file_parts()))
        playable = sorted(word for word in words if brute_force.playable(word, sides))
        assert lexicon.playable_words(Board(sides)) == playable
        result = solve(lexicon, Board(sides), Query(Order.SHORTEST, limit=10**5), Budget())
        expected = brute_force.fewest_answers(playable, sides)
        assert sorted(answer.words for answer in result.answers) == sorted(expected)
        answered += bool(expected)
    assert answered > 6


def test_a_letter_of_another_alphabet_is_in_no_word():
    lexicon = Lexicon([("мир", Tier.COMMON)], language=LANGUAGES["ru"])
    result = solve(lexicon, Board(("мр", "иz")), Query(), Budget())
    assert result.reason == "No playable word has Z."
