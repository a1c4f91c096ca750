"""A name for each kind of integer array. `docs/search.md` has the glossary and an example."""

from typing import TypeAlias

from solver.engine.arrays import Ints

Numbers: TypeAlias = Ints  # words, by their place in a lexicon
MoveIds: TypeAlias = Ints  # words, by their place among a board's moves
LetterSets: TypeAlias = Ints  # a bit for each letter
States: TypeAlias = Ints  # (last letter << width) | the set of covered letters
Nodes: TypeAlias = Ints  # states, by their place between two layers of the graph
Weights: TypeAlias = Ints  # letters or costs, of words or of chains
Scores: TypeAlias = Ints  # all that a chain's rank depends on, packed
Ranks: TypeAlias = Ints  # the lower, the earlier an answer is listed
Counts: TypeAlias = Ints  # of chains; past 64 bits they are Python's own integers
