"""How much some entries look like a list of words, by which readings of a file are compared."""

from itertools import groupby, pairwise

from solver.engine.words import LABELS, MIN_WORD_LENGTH

# These stand beside a list's words, in tags and definitions, far more often than among them.
ASIDES = {*LABELS, "noun", "verb", "adj", "adjective", "adv", "adverb"}
ASIDES |= {"a", "an", "and", "by", "for", "in", "is", "of", "or", "that", "the", "to", "with"}
MISFIT = 2
STEM = 3  # letters that decide the order, so that a word's forms may come in any
LUCK = 3  # so many words may be in order by chance


def plausibility(texts: list[str]) -> float:
    """Score a point for each new word, less for what else there is, and more for being in order."""
    texts = [text for text, _ in groupby(texts)]
    in_capitals = 2 * sum(map(str.isupper, texts)) > len(texts)
    fitting = {t.lower() for t in texts if t.isalpha() and t.isupper() == in_capitals} - ASIDES
    words = sum(len(word) >= MIN_WORD_LENGTH for word in fitting)
    rises = sum(1 if a <= b else -1 for a, b in pairwise(text[:STEM].lower() for text in texts))
    return words - MISFIT * (len(texts) - len(fitting)) + 1.5 * max(0, min(rises, words) - LUCK)
