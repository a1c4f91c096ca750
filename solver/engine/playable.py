"""A board's playable words, packed so that thousands are cheap to keep and to copy."""

from collections.abc import Iterable
from typing import NamedTuple

from solver.engine.traits import TRAITS
from solver.engine.words import Tier, Word


class Playable(NamedTuple):
    spaced: str  # in alphabetical order
    traits: bytes  # one a word
    costs: bytes

    def texts(self) -> list[str]:
        return self.spaced.split()

    def tiers(self) -> dict[str, Tier]:
        return {text: TRAITS[n][0] for text, n in zip(self.texts(), self.traits, strict=True)}

    def words(self, texts: Iterable[str]) -> list[Word]:
        traits = dict(zip(self.texts(), self.traits, strict=True))
        return [Word(text, *TRAITS[traits[text]]) for text in texts]
