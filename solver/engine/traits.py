"""All that a `Word` says besides its text, as one small number: its place in TRAITS."""

from itertools import product

import numpy as np

from solver.engine.words import Tier, Word

TRAITS = list(product(Tier, (False, True), Tier, (False, True)))

_WORDS = [Word("", *traits) for traits in TRAITS]
TIER_OF = np.array([word.tier for word in _WORDS])
GRADE_OF = np.array([word.grade for word in _WORDS])
IS_CONFIRMED = np.array([word.confirmed for word in _WORDS])
