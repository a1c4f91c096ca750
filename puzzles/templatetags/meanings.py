"""Tags and filters for what words mean."""

from collections.abc import Sequence
from typing import Any

from django import template

from solver.engine.languages import Language
from solver.meanings.definitions import Meaning, define

register = template.Library()
register.filter(Meaning.label_for)
register.filter(Language.dictionary_url)


@register.inclusion_tag("meanings/definitions.html")
def meanings(
    words: Sequence[str] | str, language: Language, *, is_open: bool = False
) -> dict[str, Any]:
    """Show what each word means, once, with the credit."""
    definitions = define(
        [words] if isinstance(words, str) else list(dict.fromkeys(words)), language
    )
    has_any = any(definition.meanings for definition in definitions)
    return {
        "definitions": definitions,
        "has_any": has_any,
        "is_open": is_open,
        "language": language,
    }
