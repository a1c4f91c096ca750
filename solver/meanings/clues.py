"""Clues: short meanings from which the word, its forms and its relatives are blanked out."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import chain, filterfalse
from textwrap import shorten
from typing import Any, NamedTuple

from solver.engine.languages import ENGLISH, Language
from solver.meanings.definitions import Form, Meaning, define, is_sexual, meanings_of
from solver.meanings.wordnet import Part, Synset, WordNet, closed_up, look_up
from solver.offensive import unsuitable_words

BLANK, CUT, LIKE = "___", "\u2026", "much like"
SHORTEST_CUT, LONG, LONGEST = 40, 110, 140  # characters
MOST_SENSES = 3
TOKEN = re.compile("[A-Za-z]+")
ENDING = re.compile("(?:ness|ment|ful|ies|ied|ier|ily|ing|es|ed|er|ly|[esy])$")
BREAK = re.compile(
    r"[:,]|(?: and| or| but)? (?:that|which|who|whose|when|where|especially|usually|often|typically"
    r"|used|having|with|such as|as in|including|characterized|consisting|resulting"
    r"|(?:in|by|of|on|to) which)\b"
)
ASIDE = re.compile(r" \([^)]*\)| of the (?:genus|family|order|class) [A-Z]\w+")
# Such a clause is a remark on a meaning, or on how a word is used. It is no meaning itself.
REMARK = re.compile(
    r"\([^)]*\)$|(?:\([^)]*\) )?(?:often|usually|especially|typically|sometimes|used|as in|e\.g)\b"
)
TELLING_WORDS_FOR_A_BLANK = 4
# A clue that has only these around its blank says nothing.
EMPTY_WORDS = frozenset(
    """a an the of or and to in on at by for with from into as is are be being been it its that
    which who whom not no one ones someone somebody something person people thing act action
    process state quality condition property manner way degree extent relating related pertaining
    characteristic characterized marked resembling having has have make makes making made cause
    causes causing become becomes becoming capable able can like involving given full showing
    especially usually etc more very some any again lacking without used use s""".split()  # noqa: SIM905
)


class Censor:
    """Blanks out of a text whatever would give one word, or the other words of its answer, away."""

    def __init__(self, own: set[str], others: set[str]) -> None:
        self._own = own | set(map(_stem, own))
        self._others = others | set(map(_stem, others))

    def blanked(self, text: str) -> str:
        text = TOKEN.sub(lambda token: BLANK if self.leaks(token[0]) else token[0], text)
        return re.sub(f"{BLANK}(?:[ -]{BLANK})+", BLANK, text)

    def leaks(self, token: str) -> bool:
        token = token.lower()
        stem = _stem(token)
        if {token, stem} & (self._own | self._others):
            return True
        return token not in EMPTY_WORDS and any(_are_alike(stem, word) for word in self._own)


class Clue(NamedTuple):
    text: str
    meaning: Meaning  # from which the clue was made


def clues_for(answer: Sequence[str], language: Language = ENGLISH) -> list[Clue | None]:
    """Return a clue for each word, or None. No clue holds a form of any word of the answer."""

    def find(wordnet: WordNet) -> list[Clue | None]:
        meanings = {word: meanings_of(word, wordnet) for word in answer}
        forms = {form for word in answer for form in _forms(word, meanings[word], wordnet)}
        return [clue_for(word, meanings[word], forms, wordnet) for word in answer]

    return look_up(find) if language.is_english else [None for _ in answer]


def has_a_good_clue(word: str) -> bool:
    """Return whether a word's clue is its likeliest meaning, whole and with no blank."""
    (definition,), (clue,) = define([word]), clues_for([word])
    if not clue or clue.meaning != definition.meanings[0]:
        return False
    return not (BLANK in clue.text or CUT in clue.text or clue.text.startswith(LIKE))


def definition_reply(word: str) -> dict[str, Any]:
    """Return the object that the API and the command give for a word."""
    (definition,), (clue,) = define([word]), clues_for([word])
    meanings = []
    for meaning in definition.meanings:
        # SAW is first a form of SEE, so its meaning as a tool must say that it is not.
        aside = "" if meaning.headword == definition.headword else f"(as {meaning.headword}) "
        text, source = aside + meaning.text, "model" if meaning.is_ours else "wordnet"
        meanings.append({"part": meaning.part.label, "text": text, "source": source})
    reply = {"word": word, "headword": definition.headword, "meanings": meanings}
    return reply | {"clue": clue and clue.text}


def _forms(word: str, meanings: list[Meaning], wordnet: WordNet) -> set[str]:
    headwords = {word, *(closed_up(meaning.headword) for meaning in meanings)}
    return headwords | wordnet.irregular_forms(headwords)


def clue_for(word: str, meanings: list[Meaning], others: set[str], wordnet: WordNet) -> Clue | None:
    """Return a clue from the likeliest meaning that has one. It holds none of `others`."""
    headwords = {word, *(closed_up(meaning.headword) for meaning in meanings)}
    for place, meaning in enumerate(meanings[:MOST_SENSES]):
        is_unsuitable = not unsuitable_words().isdisjoint(TOKEN.findall(meaning.text))
        if is_sexual(meaning.synset) or (place and is_unsuitable):
            continue
        relatives = wordnet.relatives(meaning.synset)
        own = headwords | set(re.split("[ -]", meaning.headword))
        own |= {w for r in relatives for w in r.words.lower().split() if _may_be_kin(w, word)}
        censor = Censor(own | wordnet.irregular_forms(own), others)
        clues = chain(_clues(meaning, censor), _borrowed_clues(meaning, relatives, censor))
        if clue := next(clues, None):
            return Clue(f"{clue} ({meaning.form})" if meaning.form else clue, meaning)
    return None


def _borrowed_clues(meaning: Meaning, relatives: list[Synset], censor: Censor) -> Iterator[str]:
    """Yield the clues of a relative that a meaning only points to, as GLADLY's does to GLAD."""
    if meaning.part is Part.VERB:  # a verb is seldom just its noun in action
        return
    named = set(TOKEN.findall(meaning.text))
    for synset in relatives:
        words = [w for w in synset.words.split() if w in named and censor.leaks(w)]
        if words and synset.part is not meaning.part and not is_sexual(synset):
            article = "an" if meaning.part.label.startswith("a") else "a"
            for clue in _clues(Meaning(words[0], synset.part, Form.HEADWORD, synset), censor):
                yield f"{clue} (as {article} {meaning.part.label})"


def _clues(meaning: Meaning, censor: Censor) -> Iterator[str]:
    """Yield the clues that one meaning allows, the best first."""
    clauses = _clauses(meaning.text, censor)
    if meaning.part is Part.VERB:
        clauses = [re.sub(r"^(\([^)]*\) )?(?:to )?", r"\1to ", clause) for clause in clauses]
    synonyms = " or ".join(f"\u201c{each}\u201d" for each in _synonyms(meaning.synset, censor)[:2])
    for clause in filter(_says_enough, clauses):
        is_terse = len(_telling_words(clause)) < 3 and synonyms
        yield f"{clause}; {LIKE} {synonyms}" if is_terse else clause
    if synonyms:
        yield f"{LIKE} {synonyms}"


def _synonyms(synset: Synset, censor: Censor) -> list[str]:
    return [
        synonym.replace("_", " ")
        for synonym in synset.words.split()
        if synonym.islower()
        and synonym not in synset.gloss
        and unsuitable_words().isdisjoint(TOKEN.findall(synonym))
        and not any(map(censor.leaks, TOKEN.findall(synonym)))
    ]


def _clauses(gloss: str, censor: Censor) -> list[str]:
    """Return the first two definitions of a gloss, shortened and blanked."""
    clauses = re.split(r";\s*(?![^(]*\))", gloss)[:2]
    shortened = filter(None, map(_shortened, filterfalse(REMARK.match, clauses)))
    return [censor.blanked(clause) for clause in shortened if _is_well_formed(clause)]


def _is_well_formed(clause: str) -> bool:
    """Return False for the remains of an example or an aside that was cut in two."""
    return '"' not in clause and clause.count("(") == clause.count(")")


def _shortened(clause: str) -> str:
    """Return the clause, less its asides and its last phrases if it is long."""
    if len(clause) > LONG:
        clause = ASIDE.sub("", clause)
    if len(clause) <= LONGEST:
        return clause.strip()
    ends = [found.start() for found in BREAK.finditer(clause)]
    end = max((end for end in ends if SHORTEST_CUT <= end < LONGEST), default=None)
    return shorten(clause[:end].rstrip(","), LONGEST, placeholder="") + CUT


def _says_enough(clue: str) -> bool:
    return len(_telling_words(clue)) >= max(1, TELLING_WORDS_FOR_A_BLANK * clue.count(BLANK))


def _telling_words(clue: str) -> list[str]:
    return [token for token in TOKEN.findall(clue.lower()) if token not in EMPTY_WORDS]


def _stem(word: str) -> str:
    stem = ENDING.sub("", word)
    if len(stem) < 3:
        return word
    return stem[:-1] if len(stem) > 3 and stem[-1] == stem[-2] and stem != word else stem


def _are_alike(first: str, second: str) -> bool:
    """Return whether a reader who sees one of these words is told much of the other."""
    short, long = sorted((first, second), key=len)
    if len(short) < 4:
        return len(short) == 3 and (long.startswith(short) or long.endswith(short))
    return (
        short in long
        or long.startswith(short[: min(5, max(4, len(short) - 2))])  # THALAMUS, THALAMIC
        or any(long[:n] == short[-n:] or short[:n] == long[-n:] for n in range(4, len(short)))
        or _are_variants(short, long)
    )


def _are_variants(short: str, long: str) -> bool:
    """Return whether these may be two spellings of one word, as ENQUIRE and INQUIRE are."""
    is_near = len(short) > 5 and len(long) - len(short) < 3
    return is_near and SequenceMatcher(None, short, long).ratio() >= 0.75


def _may_be_kin(relative: str, word: str) -> bool:
    """Return whether a word that WordNet links to this one looks like it, as DEEP does DEPTH."""
    first, second = (re.sub("[aeiouy]", "", each)[:2] for each in (relative, word))
    return relative.isalpha() and first == second
