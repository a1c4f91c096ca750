"""Choosing the meanings of a word: those that fit its form, the likeliest first."""

import re
from itertools import filterfalse
from typing import NamedTuple

from solver.meanings.index import Sense, WordNet, closed_up
from solver.meanings.inflections import Form, Reading, readings_of
from solver.meanings.wordnet_files import Part, Synset
from solver.offensive import offensive_words, unsuitable_words

ANIMALS, PEOPLE = 5, 18  # WordNet's categories
# How much of a headword's use is credited to its forms. BUILDING is a noun first, WAXED a verb.
WEIGHTS = {Form.HEADWORD: 1.0, Form.PAST: 2.0, Form.ING: 0.2}
OTHER_FORMS_WEIGHT = 0.4
SEVERAL = 3
PARTICLE = re.compile(r"_(?:about|along|around|away|back|down|for|off|out|over|through|up|with)$")
# WordNet's own marks miss some, which its glosses describe in words.
CALLED_OFFENSIVE = re.compile(
    r"\b(?:offensive|derogatory|disparaging|pejorative|obscene|vulgar|insulting|contemptuous)"
    r"(?: \w+){0,2} (?:terms?|names?|words?|slang|epithet|reference)\b"
    r"|\b(?:ethnic|racial) slur|\bterms? of (?:abuse|disparagement|contempt)"
    r"|\b(?:considered|used) (?:\w+ )?(?:offensive|derogator|disparaging|pejorative|vulgar)"
    r"|\([^)]*\b(?:offensive|derogatory|disparaging|pejorative|vulgar)\b"
)
SEXUAL = re.compile(
    r"(?<!either )(?<!both )(?<!regardless of )\bsex(?:es|y|ual\w*)?\b(?! cell| hormone)"
    r"|\b(?:\w{3,}sexual|erotic|genital|pubic|penis|vagin|vulva|clitor|testic|testes|scrot|copulat"
    r"|intercourse|coitus|prostitut|brothel|masturbat|orgasm|ejaculat|semen|sodom|lewd|lustful"
    r"|lascivious|lecher|promiscu|pornogra|seduc|adulter(?:y|er|ess|ous)|venereal|fornicat"
    r"|fondl[ei]|amorous|sensual|obscen|indecen|striptease|buttock"
    r"|(?:lust|rape|raping|anus|anal|lovers?|make love|lovemaking)\b)"
)
# As a word's second sense for a person, these are insults: FROG, CRACKER or COW.
NAMES_A_GROUP = re.compile(
    r"\b(?:wom[ae]n|girl|White|Black|descent|homosexual|effeminate|unassertive|subnormal)\b"
)


class Meaning(NamedTuple):
    headword: str  # as it is written, such as "stir fry"
    part: Part
    form: Form  # what the word is of the headword
    synset: Synset

    @property
    def text(self) -> str:
        return re.sub("`([^']*)'", "\u2018\\1\u2019", self.synset.gloss)

    def label_for(self, word: str) -> str:
        """Say what the word is in this meaning, such as "noun" or "plural of goose"."""
        if self.form:
            return f"{self.form} of {self.headword}"
        return self.part.label + f", as {self.headword}" * (self.headword != word)


def meanings_of(word: str, wordnet: WordNet) -> list[Meaning]:
    """Return the commonest meaning of each reading of the word, and then the others."""
    if word in offensive_words():
        return []
    readings = list(readings_of(word, wordnet))
    found: dict[Reading, list[Sense]] = {}
    senses = wordnet.senses({reading.spelling for reading in readings})
    for reading in readings:
        own = [
            s
            for s in senses
            if s.part is reading.part and closed_up(s.headword) == reading.spelling
        ]
        own[1:] = filterfalse(_is_an_insult, own[1:])
        if fit := sorted(filter(_is_fit, own), key=lambda s: (is_sexual(s.synset), _doubts(s))):
            found[reading] = fit
    found = _likely_readings(found)
    ranked = sorted(
        (
            is_sexual(sense.synset),
            place > 0 or _is_circular(word, reading, sense),
            _is_a_rare_use_of_a_plural(reading, found),
            -_uses(reading, senses),
            number,
            place,
            reading,
            sense,
        )
        for number, (reading, senses) in enumerate(found.items())
        for place, sense in enumerate(senses)
    )
    # DUMPLINGS is a headword itself, but only of what DUMPLING means.
    inflected = {sense.synset.id for reading in found if reading.form for sense in found[reading]}
    meanings: dict[int, Meaning] = {}
    for *_, reading, sense in ranked:
        if reading.form or sense.synset.id not in inflected:
            meaning = Meaning(
                sense.headword.replace("_", " "), sense.part, reading.form, sense.synset
            )
            meanings.setdefault(sense.synset.id, meaning)
    return list(meanings.values())


def is_offensive(synset: Synset) -> bool:
    offensive = offensive_words()
    return bool(
        synset.is_marked_offensive
        or CALLED_OFFENSIVE.search(synset.gloss)
        or not offensive.isdisjoint(re.findall("[a-z]+", synset.gloss.lower()))
        or len(offensive.intersection(synset.words.split())) > 1  # one may be a mere homonym
    )


def is_sexual(synset: Synset) -> bool:
    """Return whether a meaning is about sex. It comes last, and is never a clue."""
    return SEXUAL.search(synset.gloss) is not None


def _is_fit(sense: Sense) -> bool:
    """Return False for a proper name, an offensive sense, and a phrase that never closes up."""
    headword = sense.headword
    if headword not in sense.synset.words.split():  # it is there only with a capital
        return False
    if f"genus_{headword.title()}" in sense.synset.words:
        return False
    if sense.part is Part.VERB and PARTICLE.search(headword):
        return False
    if min(map(len, headword.split("_"))) < 3 and "_" in headword:
        return False
    return closed_up(headword) not in offensive_words() and not is_offensive(sense.synset)


def _is_an_insult(sense: Sense) -> bool:
    return sense.synset.category == PEOPLE and bool(NAMES_A_GROUP.search(sense.synset.gloss))


def _doubts(sense: Sense) -> tuple[bool, ...]:
    """Return the signs that a sense is not the usual one, where WordNet has not counted uses."""
    if sense.is_ranked:
        return ()
    synset = sense.synset
    tokens = re.findall("[a-z]+", synset.gloss)
    return (
        sense.part is Part.NOUN and sense.headword in tokens,  # such as the flesh of an animal
        not unsuitable_words().isdisjoint(tokens),
        not (synset.category == ANIMALS and sense.headword in synset.words.split()[:2]),
        sense.part is Part.NOUN and synset.kinds < SEVERAL,
    )


def _likely_readings(found: dict[Reading, list[Sense]]) -> dict[Reading, list[Sense]]:
    """Drop the readings that are accidents of spelling, such as OFFER from OFF."""
    own_parts = {reading.part for reading in found if not reading.form}
    for reading in list(found):
        is_compared = reading.form in (Form.COMPARATIVE, Form.SUPERLATIVE)
        is_own_verb = reading.form in (Form.PAST, Form.ING) and Part.VERB in own_parts
        if is_own_verb or (is_compared and own_parts):
            del found[reading]
    # A compound is closed up only if the word has no entry as it is spelled.
    solid = {
        reading: kept
        for reading, senses in found.items()
        if (kept := [sense for sense in senses if sense.headword == reading.spelling])
    }
    return solid or found


def _is_circular(word: str, reading: Reading, sense: Sense) -> bool:
    """Return whether a form is explained by itself, as BORED would be by the verb BORE."""
    return bool(reading.form) and word in sense.synset.gloss.split()


def _is_a_rare_use_of_a_plural(reading: Reading, found: dict[Reading, list[Sense]]) -> bool:
    """Return whether this is an entry such as CRABS, never counted, beside the plural of CRAB."""
    is_uncounted = not (reading.form or found[reading][0].uses) and reading.spelling.endswith("s")
    plurals = (each for each in found if each.form is Form.PLURAL and found[each][0].uses)
    return is_uncounted and any(plurals)


def _uses(reading: Reading, senses: list[Sense]) -> float:
    """Return a guess at how often the word is used so. One that is never counted still is used."""
    return (senses[0].uses + (1 if reading.form else 2)) * WEIGHTS.get(
        reading.form, OTHER_FORMS_WEIGHT
    )
