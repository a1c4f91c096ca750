"""What to tell a player who has finished."""

from puzzles.models import Puzzle
from solver.engine.answers import Answer, Result
from solver.engine.languages import in_capitals
from solver.wording import counted


def compare_finish(played: tuple[str, ...], result: Result, puzzle: Puzzle | None) -> list[str]:
    """Compare a finish with the whole board's `result` and with par, giving no word away."""
    own = Answer((), played)
    verdicts = [f"You finished in {_size_of(own)}.", *_against_the_list(own, result)]
    if own.is_perfect:
        verdicts.append("It is perfect: it touches no letter twice but at the links.")
    if puzzle and played == puzzle.editor_words:
        verdicts.append("It is the editor\u2019s own answer.")
    if puzzle and puzzle.par:
        over = len(played) - puzzle.par
        standing = f"{abs(over)} {'over' if over > 0 else 'under'}" if over else "right on"
        verdicts.append(f"Par is {puzzle.par}, so you are {standing} par.")
    return verdicts


def notation(played: tuple[str, ...]) -> str:
    """Write an answer as players do when they share it: F-Y(10), Y-S(5)."""
    return in_capitals(", ".join(f"{word[0]}-{word[-1]}({len(word)})" for word in played))


def _against_the_list(own: Answer, result: Result) -> list[str]:
    best, shortest = result.best, result.shortest
    if best is None or shortest is None:
        return ["The word list has no answer of its own to compare with."]
    if own.size < shortest.size:
        return [f"That beats the word list, whose shortest answer has {_size_of(shortest)}."]
    if own.words == best.words:
        standing = "That is the best answer."
    elif own.size == best.size:
        standing = "That equals the best answer in length."
    else:
        standing = f"The best answer has {_size_of(best)}."
    if own.size == shortest.size:
        return [standing, "None is shorter."]
    if shortest.size == best.size:
        return [standing, "It is the shortest too."]
    return [standing, f"The shortest has {_size_of(shortest)}."]


def _size_of(answer: Answer) -> str:
    return f"{counted(len(answer.words), 'word')} and {answer.letters} letters"
