"""The hints beside the box. What has not been asked for never reaches the template."""

from dataclasses import replace
from typing import Any

from django.http import HttpRequest

from puzzles.board.asking import Asked
from puzzles.board.context import doubt_about
from puzzles.board.drawing import draw
from puzzles.board.featured import editors_answer
from puzzles.board.hints import Hint, Target
from puzzles.limits.metering import solve_for
from puzzles.wording import counted
from solver.engine.answers import Order, Query
from solver.engine.chain import broken_rule

# Before any is asked for, no search is needed to offer these.
OPENING_TOPICS = {"count": "How many words", "lengths": "The lengths", "link": "The linking letter"}
MOST_TO_CHECK = 1000
ONLY_FLAGGED = "Every answer has an offensive or blocked word, so there are no hints."


def hints_context(request: HttpRequest, asked: Asked) -> dict[str, Any]:
    data, query = asked.data, replace(asked.query, order=Order.FAMILIAR)
    names = data["hints"].split(",")
    checked = [_checked(request, asked, data["check"])] if data["check"] else []
    if not (data["hints"] or data["step"]):
        return {"given": checked, **opening_controls(request, asked)}

    result = solve_for(request, asked.board, asked.source, query)
    best, doubt = result.best, doubt_about(asked, result)
    words = editors_answer(asked) or (best.words if best and not best.is_flagged else ())
    if not words or not best:
        return {"given": checked, "dead_end": result.reason or ONLY_FLAGGED, "doubt": doubt}
    rest = words[len(query.played) :]
    target = Target(query.played, rest, result, is_estimate=asked.source.word_list is not None)
    ladder = target.ladder
    names = target.still_asked([*list(ladder)[: data["step"] or 0], *names], data["target"])
    if not names:
        notice = "The hints now lead to another answer, so they start afresh."
        return {
            "given": checked,
            "doubt": notice,
            **opening_controls(request, asked),
        }

    given = target.given_words(names)
    tiles = target.tiles(names)
    # The next step up from the highest so far comes first.
    rungs = list(ladder)
    top = max((rungs.index(name) for name in names if name in ladder), default=0)
    topics = {
        name: ladder[name].topic for name in rungs[top:] + rungs[:top] if "whole" not in names
    }
    return {
        "given": target.hints(names) + checked,
        "tiles": [
            [(tile, _asking(request, asked, [*names, tile.name], target.token)) for tile in row]
            for row in tiles
        ],
        "peek": "  ".join("".join(tile.letter or "_" for tile in row) for row in tiles),
        "is_tile_newest": names[-1].startswith("tile") and not checked,
        "doubt": doubt if "count" in names else "",
        "drawing": draw(asked.board, query.played + given),
        "rejectable": given if asked.source.word_list else (),
        **_controls(request, asked, names, target.token, topics),
    }


def opening_controls(request: HttpRequest, asked: Asked) -> dict[str, Any]:
    return _controls(request, asked, [], "", OPENING_TOPICS)


def _controls(
    request: HttpRequest, asked: Asked, names: list[str], token: str, topics: dict[str, str]
) -> dict[str, Any]:
    def asking(name: str) -> str:
        return _asking(request, asked, [*names, name], token)

    letters = asked.board.letters if topics else ""
    return {
        "taken": {"hints": ",".join(names), "target": token} if names else {},
        "offers": [(n, topic, asking(n)) for n, topic in topics.items() if n not in names],
        "letters": [(a.upper(), asking(f"has{a}")) for a in letters if f"has{a}" not in names],
    }


def _asking(request: HttpRequest, asked: Asked, names: list[str], token: str) -> str:
    return asked.address(request.path, hints=",".join(names), target=token)


def _checked(request: HttpRequest, asked: Asked, word: str) -> Hint:
    """Whether a word of the player's own is in any answer of the fewest words, and where."""
    topic, shown = "Your word", word.upper()
    if fault := broken_rule(asked.board, word):
        return Hint(topic, fault)
    query = Query(Order.SHORTEST, limit=MOST_TO_CHECK, exclude=asked.query.exclude, containing=word)
    result = solve_for(request, asked.board, asked.source, query)
    if not result.answers:
        ours = " that our list has" if asked.source.word_list else ""
        return Hint(topic, f"{shown} is in no answer of the fewest words{ours}.")
    chains = [answer.words for answer in result.answers]
    places = {
        "first": any(chain[0] == word for chain in chains),
        "in the middle": any(word in chain[1:-1] for chain in chains),
        "last": any(chain[-1] == word for chain in chains),
    }
    where = " or ".join(place for place, is_so in places.items() if is_so)
    length = counted(len(chains[0]), "word")
    return Hint(topic, f"{shown} is in an answer of {length}, the fewest. It comes {where}.")
