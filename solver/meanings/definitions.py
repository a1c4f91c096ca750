"""What a word means: our own meanings, and then WordNet's.

Of WordNet's, the proper names, slurs and obscenities are left out.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from solver.engine.languages import ENGLISH, Language
from solver.meanings.forms import Form, Reading, readings_of
from solver.meanings.wordnet import Part, Sense, Synset, WordNet, closed_up, look_up
from solver.offensive import DATA, offensive_words

OUR_FOLDER = DATA / "meanings"  # a file for each first letter, so that a lookup reads little

PEOPLE = 18  # one of WordNet's categories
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
    text: str
    is_ours: bool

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


def our_meanings(headword: str) -> dict[Part, str]:
    """Return our meaning for each of a headword's parts of speech, the best known first."""
    path = OUR_FOLDER / f"{headword[:1]}.txt"
    if not (headword.isascii() and headword.isalpha() and path.exists()):
        return {}
    _, *entries = path.read_bytes().split(f"\n{headword} (".encode())
    lines = (entry.partition(b"\n")[0].decode().split("): ") for entry in entries)
    return {Part[part.upper()]: text for part, text in lines}


def meanings_of(word: str, wordnet: WordNet) -> list[Meaning]:
    """Return the word's meanings, the likeliest first."""
    if word in offensive_words():
        return []
    readings = list(readings_of(word, wordnet))
    senses = wordnet.senses({reading.spelling for reading in readings})
    uses = {(sense.headword, sense.part): sense.uses for sense in senses}
    # A word's own meanings come first. SINGING is then a form of SING before one of SINGE.
    readings.sort(key=lambda each: (bool(each.form), -uses.get((each.spelling, each.part), 0)))
    ours = _without_accidents(list(_ours(readings)), [])
    return ours + _without_accidents(_wordnets(readings, senses), ours)


def _ours(readings: list[Reading]) -> Iterator[Meaning]:
    for headword in dict.fromkeys(reading.spelling for reading in readings):
        forms = {part: form for spelling, part, form in readings if spelling == headword}
        for part, text in our_meanings(headword).items():
            # A verb that is itself a form, as FED is, has no "to" and no forms of its own.
            has_forms = part is not Part.VERB or text.startswith("to ")
            if part in forms and (has_forms or not forms[part]):
                yield Meaning(headword, part, forms[part], text, is_ours=True)


def _wordnets(readings: list[Reading], senses: list[Sense]) -> list[Meaning]:
    """Return the commonest sense of each reading, and then the other senses."""
    found = []
    for reading in readings:
        own = [s for s in senses if (closed_up(s.headword), s.part) == reading[:2]]
        fit = [s for n, s in enumerate(own) if _is_fit(s) and not (n and _is_an_insult(s))]
        found += [(place, reading, sense) for place, sense in enumerate(fit)]
    # A compound is closed up only if the word has no entry as it is spelled.
    found = [each for each in found if each[2].headword == each[1].spelling] or found
    found.sort(key=lambda each: (is_sexual(each[2].synset.gloss), bool(each[1].form), each[0] > 0))
    # DUMPLINGS is a headword itself, but only of what DUMPLING means.
    inflected = {sense.synset.id for _, reading, sense in found if reading.form}
    meanings: dict[int, Meaning] = {}
    for _, (_, part, form), (headword, _, _, synset) in found:
        if form or synset.id not in inflected:
            text = _in_our_style(synset.gloss, part)
            meaning = Meaning(headword.replace("_", " "), part, form, text, is_ours=False)
            meanings.setdefault(synset.id, meaning)
    return list(meanings.values())


def _in_our_style(gloss: str, part: Part) -> str:
    """Curl the quotation marks, and put "to" before a verb."""
    text = re.sub("`([^']*)'", "\u2018\\1\u2019", gloss)
    return re.sub(r"^(\([^)]*\) )?(?:to )?", r"\1to ", text) if part is Part.VERB else text


def _without_accidents(meanings: list[Meaning], others: list[Meaning]) -> list[Meaning]:
    """Drop the forms that are accidents of spelling, such as OFFER from OFF."""
    own_parts = {meaning.part for meaning in (*meanings, *others) if not meaning.form}
    accidents = (Form.COMPARATIVE, Form.SUPERLATIVE) if own_parts else ()
    of_verbs = (Form.PAST, Form.ING) if Part.VERB in own_parts else ()
    return [meaning for meaning in meanings if meaning.form not in (*accidents, *of_verbs)]


def is_sexual(text: str) -> bool:
    """Return whether a meaning is about sex. It comes last, and is never a clue."""
    return SEXUAL.search(text) is not None


def _is_offensive(synset: Synset) -> bool:
    offensive = offensive_words()
    return bool(
        synset.is_marked_offensive
        or CALLED_OFFENSIVE.search(synset.gloss)
        or not offensive.isdisjoint(re.findall("[a-z]+", synset.gloss.lower()))
        or len(offensive.intersection(synset.words.split())) > 1  # one may be a mere homonym
    )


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
