"""What to tell a player who has finished."""

from django.template.defaultfilters import pluralize

from solver.engine.answers import Answer


def compare(own: Answer, best: Answer | None, par: int | None) -> list[str]:
    """`best` is the shortest answer of the word list. Its words are not given away."""
    verdicts = [f"You finished in {_described(own)}."]
    if best is None:
        verdicts.append("The word list has no answer of its own to compare with.")
    elif own.size == best.size:
        verdicts.append("That equals the best answer.")
    elif own.size < best.size:
        verdicts.append(f"That beats the word list, whose best has {_described(best)}.")
    else:
        verdicts.append(f"The best answer has {_described(best)}.")
    if par:
        over = len(own.words) - par
        standing = f"{abs(over)} {'over' if over > 0 else 'under'}" if over else "right on"
        verdicts.append(f"Par is {par}, so you are {standing} par.")
    return verdicts


def _described(answer: Answer) -> str:
    return f"{len(answer.words)} word{pluralize(len(answer.words))} and {answer.letters} letters"
