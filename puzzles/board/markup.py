"""Words as HTML, by the hundred, which a template does ten times slower.

Words are of a to z alone, so they need no escaping.
"""

import html
from collections.abc import Iterable

from django.utils.safestring import SafeString, mark_safe

from puzzles.board.drawing import COLOURS
from solver.engine.answers import Answer
from solver.engine.words import Tier, Word

DEFINITION = "https://en.wiktionary.org/wiki/{}#English"
LEGEND = {
    "uncommon": "The game may reject a word marked uncommon.",
    "rare": "The game often rejects a word marked rare.",
    "confirmed": "✓ means that the game has accepted the word.",
    "obscure": "Few people know an obscure word, in italics, but the game accepts it.",
    "flagged": "A flagged word is offensive, or blocked on this site. It still counts.",
    "perfect": "A perfect answer touches no letter twice but at the links.",
}
MARKS = {
    "": "",
    "confirmed": ' <small class="confirmed" role="img" aria-label="confirmed">✓</small>',
    "obscure": ' <small class="aside">obscure</small>',
    **{name: f' <small class="doubt">{name}</small>' for name in ("uncommon", "rare", "flagged")},
}


def mark_of(word: Word, is_official: bool) -> str:
    if word.flagged:
        return "flagged"
    if word.tier:
        return word.tier.label
    if word.familiarity is Tier.RARE:
        return "obscure"
    return "confirmed" if word.confirmed and not is_official else ""


def legend(words: Iterable[Word], is_official: bool, *, perfect: bool = False) -> str:
    """Only of the marks that are on the page."""
    shown = {mark_of(word, is_official) for word in words} | {"perfect" * perfect}
    return " ".join(sentence for mark, sentence in LEGEND.items() if mark in shown)


def answer_words(answer: Answer, is_official: bool, *, linked: bool) -> SafeString:
    """With `linked`, each word has the colour of its path and leads to its definition."""
    marks = [""] * len(answer.played) + [MARKS[mark_of(w, is_official)] for w in answer.found]
    spans = []
    for number, (text, mark) in enumerate(zip(answer.words, marks, strict=True)):
        word = text.upper()
        if linked:
            word = f'<a class="c{number % COLOURS}" href="{DEFINITION.format(text)}">{word}</a>'
        spans.append(f"<span>{word}{mark}</span> ")
    perfect = '<small class="perfect">perfect</small> ' * answer.is_perfect
    return mark_safe(
        f'<span class="letters">{"".join(spans)}</span>'
        f'<span class="quiet">{perfect}{answer.letters} letters</span>'
    )


def answer_link(answer: Answer, is_official: bool, chooser: str) -> SafeString:
    """`chooser` is an address that ends where the words go."""
    address = f"{html.escape(chooser)}{','.join(answer.words)}#chosen"
    words = answer_words(answer, is_official, linked=False)
    return mark_safe(f'<a class="answer" rel="nofollow" href="{address}">{words}</a>')


def word_links(words: Iterable[Word], is_official: bool) -> SafeString:
    links = []
    for word in words:
        mark, link = mark_of(word, is_official), f'href="{DEFINITION.format(word.text)}"'
        if mark == "obscure":  # so many are that a label on each would drown the words
            links.append(f'<a class="obscure" {link}>{word.text}</a>')
        else:
            links.append(f"<a {link}>{word.text}{MARKS[mark]}</a>")
    return mark_safe(" ".join(links))
