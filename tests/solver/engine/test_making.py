from random import Random

import pytest

from solver.engine.answers import Order, Query
from solver.engine.errors import Budget, InputError, OverBudgetError
from solver.engine.lexicon import Lexicon
from solver.engine.making import Difficulty, Maker, Pool, arrangements, every_split
from solver.engine.search import solve
from solver.engine.words import Tier, Word
from solver.offensive import unsuitable_words
from solver.wordlists import built_in_lexicon, everyday_lexicon
from tests.solver.engine import brute_force

RANGES = {"hard": range(2), "medium": range(2, 10), "easy": range(10, 10**6)}


def maker(seed=0, lexicon=None, units=10**9):
    pool = Pool.of_english(lexicon or built_in_lexicon(), everyday_lexicon(), unsuitable_words())
    return Maker(pool, Random(seed), Budget(units))


def test_every_split_comes_once():
    splits = every_split().T.tolist()
    sides = {
        frozenset(tuple(n for n in range(12) if split[n] == s) for s in range(4))
        for split in splits
    }
    assert len(splits) == len(sides) == 15_400
    assert {len(side) for split in sides for side in split} == {3}


def test_every_arrangement_has_the_words_as_an_answer_and_spells_nothing_unwanted():
    chain = ("waxed", "dumpling")
    boards = list(arrangements(chain, Random(0), {"lip", "pil"}))
    assert len({board.identity for board in boards}) == len(boards) > 500
    for board in boards:
        assert all(brute_force.playable(word, board.sides) for word in chain)
        assert brute_force.is_answer(chain, board.sides)
        assert not {"lip", "pil"} & set(board.sides)


@pytest.mark.parametrize("difficulty", Difficulty)
def test_boards_from_nothing_have_the_difficulty_and_a_best_answer_of_everyday_words(difficulty):
    boards = [maker(seed).from_nothing(difficulty) for seed in range(15)]
    assert len({made.board.identity for made in boards}) == 15
    for made in boards:
        result = solve(built_in_lexicon(), made.board, Query(Order.FAMILIAR, limit=1000), Budget())
        common = [a for a in result.answers if a.familiarity is a.tier is Tier.COMMON]
        assert len(common) in RANGES[difficulty]
        assert made.difficulty == difficulty
        assert result.best.words == made.words
        assert result.word_count == 2
        assert 13 <= result.best.letters <= 17
        assert all(everyday_lexicon().word(word) for word in made.words)


def test_words_get_the_difficulty_asked_for_or_the_nearest():
    made = [maker().from_words(("blacksmith", "hen"), level) for level in Difficulty]
    assert [each.difficulty for each in made[:2]] == ["easy", "medium"]
    assert maker().from_words(("objectify", "youthful"), Difficulty.EASY).difficulty != "easy"


def test_no_board_from_nothing_has_a_flagged_word_among_its_answers():
    words = [Word("waxed"), Word("dumpling"), Word("waxaxed", flagged=True)]
    assert maker(lexicon=Lexicon(words[:2])).from_nothing(Difficulty.HARD)
    with pytest.raises(InputError, match="too few common words"):
        maker(lexicon=Lexicon(words)).from_nothing(Difficulty.HARD)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("cat dog", "do not link: CAT ends with T, but DOG starts with D"),
        ("hello", "double letter, LL"),
        ("ox", "too short"),
        ("blacksmith", "10 distinct letters, and a board has 12"),
        ("abacadaeafagahaiajakal", "no way to share out the sides"),
        ("blacksmith hzq", "HZQ is not in the word list"),
    ],
)
def test_words_that_make_no_board_get_the_cause(words, cause):
    with pytest.raises(InputError, match=cause):
        maker().from_words(tuple(words.split()), None)


def test_making_has_a_budget():
    with pytest.raises(OverBudgetError):
        maker(units=1000).from_words(("blacksmith", "hen"), None)
    assert (
        maker(units=10**6).from_words(("blacksmith", "hen"), Difficulty.HARD).difficulty != "hard"
    )


@pytest.mark.parametrize("first", ["garden", "planets", "dragon", "fraction", "whales"])
def test_suggestions_are_everyday_words_and_none_is_unsuitable(first):
    suggestions = list(maker().completions(first))
    assert suggestions
    assert all(everyday_lexicon().word(word) for word in suggestions)
    assert not unsuitable_words() & set(suggestions)


@pytest.mark.parametrize("word", ["anuses", "nymphomaniacs", "hornier", "pimping", "bimbo"])
def test_the_forms_of_an_unsuitable_word_are_offered_but_never_picked(word):
    assert built_in_lexicon().word(word)
    assert word not in maker().pool


@pytest.mark.parametrize("word", ["fingering", "chinked", "stoned", "intoxicated", "ovaries"])
def test_a_word_that_is_unfit_for_a_class_in_a_well_known_sense_is_never_picked(word):
    assert built_in_lexicon().word(word)
    assert word not in maker().pool


def test_a_board_from_nothing_hides_words_of_the_commonest_tier_that_the_list_has():
    words = [("waxed", Tier.UNCOMMON), ("dumpling", Tier.UNCOMMON), ("unwaxed", Tier.RARE)]
    made = maker(lexicon=Lexicon(words)).from_nothing(Difficulty.HARD)
    assert made.words == ("waxed", "dumpling")


def test_a_vocabulary_gives_two_of_its_words_where_they_link_and_else_one():
    both = maker().from_vocabulary(["dumpling", "hello", "planet", "waxed"], None)
    assert both.words == ("waxed", "dumpling")
    one = maker().from_vocabulary(["hello", "planet"], None)
    assert "planet" in one.words
    assert len(one.words) == 2
    assert brute_force.is_answer(one.words, one.board.sides)
    with pytest.raises(InputError, match="HELLO: no common word"):
        maker().from_vocabulary(["hello"], None)
