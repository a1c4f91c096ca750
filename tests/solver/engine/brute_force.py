"""The rules, written as plainly as possible and sharing nothing with the engine."""

from itertools import pairwise, product


def playable(word, sides):
    choices = [[n for n, side in enumerate(sides) if letter in side] for letter in word]
    return any(all(a != b for a, b in pairwise(route)) for route in product(*choices))


def is_answer(chain, sides):
    linked = all(before[-1] == after[0] for before, after in pairwise(chain))
    return linked and set("".join(chain)) == set("".join(sides))


def extended(chains, words):
    return [(*c, word) for c in chains for word in words if not c or c[-1][-1] == word[0]]


def fewest_answers(words, sides, played=()):
    """Every chain, a word longer each round, until one is an answer or none gets anywhere new."""
    chains, seen = [played], set()
    while chains:
        if answers := [chain for chain in chains if is_answer(chain, sides)]:
            return answers
        ends = {c: (c[-1][-1], frozenset("".join(c))) for c in extended(chains, words)}
        chains = [chain for chain, end in ends.items() if end not in seen]
        seen.update(ends.values())
    return []


def unpadded_answers(words, sides, played, length):
    chains = [played]
    for _ in range(length - len(played)):
        chains = extended(chains, words)
    return [
        chain
        for chain in chains
        if is_answer(chain, sides)
        and not any(
            is_answer(chain[:n] + chain[n + 1 :], sides) for n in range(len(played), length)
        )
    ]


def grade(word):
    if word.flagged:
        return 5
    return word.familiarity if word.tier == 0 else 2 + word.tier


SCALES = {"familiar": grade, "likely": lambda word: word.tier, "shortest": lambda word: 0}
