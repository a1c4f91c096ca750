"""What a word means: the headwords that it may be a form of, and their likeliest senses.

Our own meanings come before WordNet's. Proper names, slurs and obscenities are left out. Prefixes
are never guessed at, as that gives wrong meanings.
"""

import re
from collections.abc import Iterator, Sequence
from enum import StrEnum
from functools import cache, lru_cache
from itertools import filterfalse
from typing import NamedTuple

from solver.engine.languages import ENGLISH, Language
from solver.meanings.wordnet import Part, Sense, Synset, WordNet, closed_up, look_up
from solver.offensive import DATA, offensive_words, unsuitable_words

OUR_FILES = sorted(DATA.glob("meanings/*.txt"))
OUR_LINE = re.compile(r"^(\w+) \((\w+)\): (.+)$", re.MULTILINE)

# WordNet has many more of two letters, which are symbols or would make HIS the plural of HI.
SHORT_HEADWORDS = {
    Part.NOUN: ("ad", "ax", "em", "en", "ex", "id", "ma", "no", "pa"),
    Part.VERB: ("ax", "be", "do", "go", "up"),
}
TAKES_ES = re.compile("(?:[sxzo]|[cs]h)$")
MUST_DOUBLE = re.compile("(?:qu|[^aeiou])*[aeiou][^aeiouwxy]")  # HOP makes HOPPING, not HOPING
HAS_DOUBLED = re.compile(r"(?:qu|[^aeiou])[aeiou]([^aeiou])\1$")

ANIMALS, PEOPLE = 5, 18  # WordNet's categories
OTHER_FORMS_WEIGHT = 0.4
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


class Form(StrEnum):
    HEADWORD = ""
    PLURAL = "plural"
    PRESENT = "present tense"
    PAST = "past tense"
    PAST_OR_PARTICIPLE = "past tense or participle"
    ING = "-ing form"
    COMPARATIVE = "comparative"
    SUPERLATIVE = "superlative"


class Reading(NamedTuple):
    """One way to take a word, such as GEESE as the plural of the noun GOOSE."""

    spelling: str  # of the headword
    part: Part
    form: Form


ENDINGS = [
    ("s", Part.NOUN, Form.PLURAL),
    ("s", Part.VERB, Form.PRESENT),
    ("ed", Part.VERB, Form.PAST),
    ("ing", Part.VERB, Form.ING),
    ("er", Part.ADJECTIVE, Form.COMPARATIVE),
    ("est", Part.ADJECTIVE, Form.SUPERLATIVE),
]


def readings_of(word: str, wordnet: WordNet) -> Iterator[Reading]:
    """Yield every reading that the spelling allows, whether or not there is such a headword."""
    yield from (Reading(word, part, Form.HEADWORD) for part in Part)
    irregular = wordnet.irregular_headwords(word)
    for headword, part in irregular:
        if headword != word:  # such a line only says that the rules do not apply
            yield Reading(headword, part, _irregular_form(word, part))
    irregular_parts = {part for _, part in irregular}
    for ending, part, form in ENDINGS:
        # An irregular plural may be a regular one too, as AXES and BASES are.
        if word.endswith(ending) and (part not in irregular_parts or word.endswith("es")):
            for stem in _stems(word, ending):
                if len(stem) > 2 or stem in SHORT_HEADWORDS.get(part, ()):
                    yield Reading(stem, part, form)
    if word.endswith("men"):
        yield Reading(word.removesuffix("men") + "man", Part.NOUN, Form.PLURAL)


def _stems(word: str, ending: str) -> Iterator[str]:
    """Yield each word that would become `word` if `ending` were added to it."""
    stem = word.removesuffix(ending)
    if ending == "s":
        if not stem.endswith("s"):
            yield stem
        if stem.endswith("e") and TAKES_ES.search(stem[:-1]):
            yield stem[:-1]
        if stem.endswith("ie"):
            yield stem[:-2] + "y"
        return
    yield stem + "e"
    if not MUST_DOUBLE.fullmatch(stem) and (ending == "ing" or not stem.endswith("e")):
        yield stem
    if HAS_DOUBLED.search(stem):
        yield stem[:-1]
    if stem.endswith("i") and ending != "ing":
        yield stem[:-1] + "y"


def _irregular_form(word: str, part: Part) -> Form:
    if part is Part.NOUN:
        return Form.PLURAL
    if part is not Part.VERB:
        return Form.SUPERLATIVE if word.endswith("st") else Form.COMPARATIVE
    if word.endswith("ing"):
        return Form.ING
    if word == "are" or (word.endswith("s") and word != "was"):
        return Form.PRESENT
    return Form.PAST if word.endswith("ed") else Form.PAST_OR_PARTICIPLE


# How much of a headword's use is credited to its forms. BUILDING is a noun first, WAXED a verb.
WEIGHTS = {Form.HEADWORD: 1.0, Form.PAST: 2.0, Form.ING: 0.2}


class Meaning(NamedTuple):
    headword: str  # as it is written, such as "stir fry"
    part: Part
    form: Form  # what the word is of the headword
    synset: Synset

    @property
    def is_ours(self) -> bool:
        return self.synset.is_ours

    @property
    def text(self) -> str:
        return re.sub("`([^']*)'", "\u2018\\1\u2019", self.synset.gloss)

    def label_for(self, word: str) -> str:
        """Say what the word is in this meaning, such as "noun" or "plural of goose"."""
        if self.form:
            return f"{self.form} of {self.headword}"
        label = self.part.label
        return label if self.headword == word else f"{label}, as {self.headword}"


class Definition(NamedTuple):
    word: str
    meanings: Sequence[Meaning] = ()  # the likeliest first

    @property
    def headword(self) -> str | None:
        return self.meanings[0].headword if self.meanings else None


def define(words: Sequence[str], language: Language = ENGLISH) -> list[Definition]:
    if not language.is_english:
        return [Definition(word) for word in words]
    return look_up(lambda wordnet: [Definition(w, meanings_of(w, wordnet)) for w in words])


@cache
def our_meanings() -> dict[tuple[str, Part], Synset]:
    """Return the site's own meanings by headword and part of speech. Their ids are negative."""
    lines = enumerate(
        OUR_LINE.findall("".join(path.read_text("utf-8") for path in OUR_FILES)), start=1
    )
    return {
        (word, Part[part.upper()]): Synset(-number, word, text, "", 0, False)
        for number, (word, part, text) in lines
    }


def meanings_of(word: str, wordnet: WordNet) -> list[Meaning]:
    """Return the meanings of the word's likeliest headword, and then those of any other.

    For each headword ours come first, then the commonest of each part of speech, then the rest.
    """
    if word in offensive_words():
        return []
    found = _likely_readings(_senses_by_reading(word, wordnet))
    unlikelihood = {reading: _unlikelihood(reading, word, found) for reading in found}
    headwords = [reading.spelling for reading in sorted(found, key=unlikelihood.__getitem__)]
    ranked = sorted(
        (
            is_sexual(sense.synset),
            headwords.index(reading.spelling),
            place > 0,
            unlikelihood[reading],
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
            headword = sense.headword.replace("_", " ")
            meaning = Meaning(headword, sense.part, reading.form, sense.synset)
            meanings.setdefault(sense.synset.id, meaning)
    return list(meanings.values())


def _senses_by_reading(word: str, wordnet: WordNet) -> dict[Reading, list[Sense]]:
    """Return the senses that may be shown for each reading that has any, the likeliest first."""
    readings = list(readings_of(word, wordnet))
    senses = wordnet.senses({reading.spelling for reading in readings})
    found = {}
    for reading in readings:
        spelling, part, _ = reading
        theirs = [s for s in senses if closed_up(s.headword) == spelling and s.part is part]
        theirs[1:] = filterfalse(_is_an_insult, theirs[1:])
        fit = sorted(filter(_is_fit, theirs), key=lambda s: (is_sexual(s.synset), _doubts(s)))
        if ours := our_meanings().get((spelling, part)):
            fit.insert(0, Sense(spelling, part, fit[0].uses if fit else 0, True, ours))
        if fit:
            found[reading] = fit
    return found


def _unlikelihood(
    reading: Reading, word: str, found: dict[Reading, list[Sense]]
) -> tuple[bool, bool, bool, float]:
    """Return what sorts the readings of a word, the likeliest first."""
    has_ours = {each for each, senses in found.items() if senses[0].synset.is_ours}
    is_in_use = any(senses[0].uses for each, senses in found.items() if not each.form)
    # SAW only happens to be a form of SEE, while CRABS is hardly ever a word of its own.
    is_by_chance = is_in_use and not word.startswith(reading.spelling[:-1])
    uses = found[reading][0].uses
    is_rare_plural = not (reading.form or uses) and any(r.form is Form.PLURAL for r in found)
    return (
        bool(reading.form) or reading not in has_ours,
        is_by_chance or is_rare_plural,
        reading not in has_ours and any(each.spelling == reading.spelling for each in has_ours),
        -WEIGHTS.get(reading.form, OTHER_FORMS_WEIGHT) * (uses + (1 if reading.form else 2)),
    )


def _is_offensive(synset: Synset) -> bool:
    offensive = offensive_words()
    return bool(
        synset.is_marked_offensive
        or CALLED_OFFENSIVE.search(synset.gloss)
        or not offensive.isdisjoint(re.findall("[a-z]+", synset.gloss.lower()))
        or len(offensive.intersection(synset.words.split())) > 1  # one may be a mere homonym
    )


@lru_cache  # as each sense is sorted by it twice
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
    return closed_up(headword) not in offensive_words() and not _is_offensive(sense.synset)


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
