"""Hints towards one answer, from the vaguest to the whole."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.template.defaultfilters import pluralize
from django.utils.text import get_text_list

from solver.engine.answers import Query, Result


@dataclass(frozen=True)
class Hint:
    topic: str  # safe to show before the hint is asked for
    text: str
    drawn: tuple[str, ...] = ()  # the further words that it gives away


def hints_for(result: Result, query: Query, editor: tuple[str, ...]) -> list[Hint]:
    """Towards the editor's answer if the player can still reach it, else the likeliest."""
    played = len(query.played)
    best = result.answers[0].words[played:]
    on_editors_way = editor[:played] == query.played and not set(editor) & set(query.exclude)
    follows_editor = on_editors_way and len(editor) > played
    words = editor[played:] if follows_editor else best

    more = " more" if played else ""
    count = f"It takes {len(best)}{more} word{pluralize(len(best))}, and there "
    count += "is 1 such answer." if result.total == 1 else f"are {result.total:,} such answers."
    if follows_editor and len(words) != len(best):
        count += f" These hints lead to the editor's, which takes {len(words)}{more}."
    which = "next" if played else "first"
    lengths = _listed(str(len(word)) for word in words)
    hints = [
        Hint("How many words", count),
        Hint("The lengths", f"{lengths} letters."),
        Hint("The first letter", f"The {which} word starts with {words[0][0].upper()}."),
    ]
    if played:  # the rules have already given the first letter away
        hints[-1] = Hint("The first letters", f"The next word starts with {words[0][:2].upper()}.")
    if len(words) > 1:
        links = _listed(word[-1].upper() for word in words[:-1])
        hints += [
            Hint(f"The linking letter{pluralize(len(words) - 1)}", f"The words link at {links}."),
            Hint(f"The {which} word", words[0].upper(), words[:1]),
        ]
    return [*hints, Hint("The whole answer", " ".join(query.played + words).upper(), words)]


def _listed(items: Iterable[str]) -> str:
    return str(get_text_list(list(items), "and"))
