"""Word lists, their uploads, staff's rulings and the game's evidence."""

import unicodedata
import uuid
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from django.core.exceptions import ValidationError
from django.db import models, transaction
from django.db.models.functions import Lower
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver

from solver.engine.errors import InputError
from solver.engine.languages import ENGLISH, LANGUAGES, Language, in_lower_case
from solver.engine.words import MAX_WORD_LENGTH, MIN_WORD_LENGTH, Tier

# The name by which a puzzle's own dictionary is asked for.
OFFICIAL = "official"
MAX_NAME_LENGTH = 60


def validate_list_name(name: str) -> None:
    if name.lower() == OFFICIAL:
        raise ValidationError(f"“{OFFICIAL}” stands for a puzzle's own dictionary.")
    if not name.isprintable():
        raise ValidationError("A name cannot have line breaks or other unprintable characters.")


def validate_word(word: str) -> None:
    if len(word) < MIN_WORD_LENGTH or not word.isalpha() or word != in_lower_case(word):
        raise ValidationError("A word has three letters or more, and nothing else.")


def language_choices() -> dict[str, str]:
    return {code: language.name for code, language in LANGUAGES.items()}


class InLanguage(models.Model):
    """A row whose words are of one language."""

    language_code = models.CharField(
        "language", max_length=8, choices=language_choices, default="en"
    )

    class Meta:
        abstract = True

    @property
    def language(self) -> Language:
        return LANGUAGES[self.language_code]


class WordListQuerySet(models.QuerySet["WordList"]):
    """Most of these methods choose among the few lists in Python, so one query serves all."""

    def visible(self) -> list["WordList"]:
        return [each for each in self if not each.is_hidden]

    def default(self) -> "WordList":
        if word_list := next((each for each in self if each.is_default), None):
            return word_list
        raise InputError("There is no word list yet. Run the setup command, or upload one.")

    def named(self, name: str) -> models.QuerySet["WordList"]:
        """Match without case in any alphabet, which SQLite cannot. An exact match comes alone."""
        names = dict(self.values_list("name", "pk"))
        alike = [pk for other, pk in names.items() if _caseless(other) == _caseless(name)]
        return self.filter(pk__in=[names[name]] if name in names else alike)

    def usual_language(self) -> Language:
        """Return the default list's language, which is that of new puzzles."""
        return next((each.language for each in self), ENGLISH)

    def language_of(self, word: str) -> Language:
        """Return the first of the lists' languages that has these letters, or can fold them."""
        languages = [each.language for each in self] or [ENGLISH]
        writing = [language for language in languages if language.writes(word)]
        folding = [language for language in languages if language.spells(language.fold(word))]
        return [*writing, *folding, *languages][0]

    def by_language(self) -> dict[str, "WordList"]:
        """Return the list that solves each language's puzzles: the default, or else the oldest."""
        lists = sorted(self.visible(), key=lambda each: (each.is_default, -each.pk))
        return {each.language_code: each for each in lists}

    def revise_for_evidence(self) -> None:
        """Note that the evidence has changed, so that the lists that use it are indexed again."""
        self.filter(uses_evidence=True).update(revision=uuid.uuid4())


class WordList(InLanguage):
    name = models.CharField(max_length=MAX_NAME_LENGTH, validators=[validate_list_name])
    is_default = models.BooleanField("default", default=False, editable=False)
    is_hidden = models.BooleanField(
        "hidden", default=False, help_text="Players and the API cannot choose a hidden list."
    )
    uses_evidence = models.BooleanField(
        default=False,
        help_text="Add the words that official puzzles accept, and leave out those they reject.",
    )
    hides_offensive = models.BooleanField(
        "hides offensive words",
        default=False,
        help_text="Never offer slurs or obscenities, even those that the game accepts.",
    )
    uses_costs = models.BooleanField(
        "prefers words that come to mind",
        default=False,
        help_text="For English lists. Among equally familiar answers, those with plurals and "
        "rarer words come later. A list without tiers does this in any case.",
    )
    former_names = models.JSONField(default=list, editable=False)  # which printed links may have
    size = models.PositiveIntegerField("words", default=0, editable=False)
    # The checksum of the built-in file that its words are from. It is empty once staff upload any.
    built_in = models.CharField(max_length=16, blank=True, editable=False)
    # Random, not counted: after a restore, a counter would repeat numbers that workers remember.
    revision = models.UUIDField(default=uuid.uuid4, editable=False)
    # The latest revision that has been indexed. Visitors get it until the next has been indexed.
    published = models.UUIDField(null=True, editable=False)

    objects = WordListQuerySet.as_manager()

    class Meta:
        ordering = ["-is_default", "name"]
        constraints = [
            models.UniqueConstraint(
                Lower("name"),
                name="one_list_a_name",
                violation_error_message="Another list has this name.",
            ),
            models.UniqueConstraint(
                fields=["is_default"], condition=models.Q(is_default=True), name="one_default_list"
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @transaction.atomic
    def save(self, *args: Any, has_same_words: bool = False, **kwargs: Any) -> None:
        """Give the list a new revision, unless it offers the same words as before.

        Only publishing a revision changes what the list's visitors get.
        """
        stored = WordList.objects.select_for_update().filter(pk=self.pk).first()
        self.revision = stored.revision if stored and has_same_words else uuid.uuid4()
        if stored and stored.name != self.name:
            self.former_names = [*self.former_names, stored.name]
        if stored and stored.published:
            self.published, self.language_code = stored.published, stored.language_code
        super().save(*args, **kwargs)

    def clean(self) -> None:
        if self.is_default and self.is_hidden:
            raise ValidationError({"is_hidden": "Make another list the default first."})
        others = WordList.objects.named(self.name).exclude(pk=self.pk)
        if others and not WordList.objects.filter(pk=self.pk, name=self.name):
            raise ValidationError({"name": "Another list has this name."})

    @property
    def index_name(self) -> str:
        """The name of the index that visitors get."""
        return f"{self.pk}-{(self.published or self.revision).hex}"

    @property
    def next_index_name(self) -> str:
        return f"{self.pk}-{self.revision.hex}"

    def answers_to(self, name: str) -> list[bool]:
        """Return whether `name` is the list's exact name, its name in any case, or an old one."""
        former = map(_caseless, self.former_names)
        return [
            name == self.name,
            _caseless(name) == _caseless(self.name),
            _caseless(name) in former,
        ]

    def packed_words(self) -> str:
        """Return the words as they were uploaded, before rulings and evidence."""
        return "".join(Contents.objects.filter(word_list=self).values_list("text", flat=True))

    def read_words(self) -> Iterator[tuple[str, Tier | None]]:
        return unpack_words(self.packed_words())


def list_called(name: str, word_lists: Iterable[WordList]) -> WordList | None:
    """Return the list that has that name, in any case, or else one that once had it."""
    named = [each for each in word_lists if any(each.answers_to(name))]
    return max(named, key=lambda each: each.answers_to(name), default=None)


class Contents(InLanguage):
    """A list's words, in a table of their own so that no other query has to carry them.

    The list takes their language when their index is published.
    """

    word_list = models.OneToOneField(WordList, models.CASCADE, primary_key=True)
    text = models.TextField()

    def __str__(self) -> str:
        return f"The words of list {self.word_list_id}"


def pack_words(words: Mapping[str, Tier | None]) -> str:
    """Return a line for each tier and a last for the words without one, with spaces between."""
    lines = (" ".join(sorted(w for w, t in words.items() if t == tier)) for tier in (*Tier, None))
    return "\n".join(lines)


def unpack_words(text: str) -> Iterator[tuple[str, Tier | None]]:
    lines = zip((*Tier, None), text.split("\n"), strict=False)
    return ((word, tier) for tier, line in lines for word in line.split())


def lacks_tiers(text: str) -> bool:
    """Return whether any of the packed words has no tier."""
    return text.count("\n") == len(Tier) and not text.endswith("\n")


class Draft(InLanguage):
    """An upload that staff have yet to confirm. It is stored, as any worker may get the reply."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    replaces = models.ForeignKey(WordList, models.CASCADE, null=True)
    text = models.TextField()
    upload = models.BinaryField(default=bytes)  # to read again with another layout
    options = models.JSONField(default=dict)  # by which it was read
    # Of the words that it replaces, which someone else may replace first.
    replaces_checksum = models.BigIntegerField(null=True)
    is_saved = models.BooleanField(default=False)  # then the rest is emptied
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name


class Milestone(models.Model):
    """A note that the site has done something once, and must not redo it if staff undo it."""

    name = models.CharField(max_length=100, primary_key=True)

    def __str__(self) -> str:
        return self.name


class Ruling(InLanguage):
    """Staff's say on one word, in one list or in every list of its language."""

    class Verdict(models.TextChoices):
        COMMON = "common", "Offer as common"
        UNCOMMON = "uncommon", "Offer as uncommon"
        RARE = "rare", "Offer as rare"
        BLOCKED = "blocked", "Block"

    word = models.CharField(max_length=MAX_WORD_LENGTH, validators=[validate_word])
    verdict = models.CharField(
        max_length=10,
        choices=Verdict,
        help_text="Adds the word if the list lacks it. Outranks the upload and the evidence.",
    )
    word_list = models.ForeignKey(
        WordList,
        models.CASCADE,
        null=True,
        blank=True,
        help_text="A ruling for one list outranks one for every list of its language. "
        "A word that is blocked in every list still counts in an official puzzle's own "
        "dictionary, but is not put forward there.",
    )

    class Meta:
        ordering = ["word"]
        constraints = [
            models.UniqueConstraint(fields=["word", "word_list"], name="one_ruling_a_list"),
            models.UniqueConstraint(
                fields=["word", "language_code"],
                condition=models.Q(word_list=None),
                name="one_ruling_for_every_list",
                violation_error_message="This word already has a ruling for every list.",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.word}: {self.verdict}"

    def save(self, *args: Any, **kwargs: Any) -> None:
        if self.word_list:
            self.language_code = self.word_list.language_code
        super().save(*args, **kwargs)


class Evidence(models.Model):
    """The game's say on one board: every word that it accepts there."""

    board = models.CharField(max_length=80)
    words = models.TextField()
    is_whole = models.BooleanField(null=True)  # False if it seems cut off, and null until judged

    class Meta:
        verbose_name_plural = "evidence"

    def __str__(self) -> str:
        return self.board


class EditorsAnswer(models.Model):
    """The game's say on a few words: it accepts those of its editor's answer.

    This is all the evidence that a puzzle without a dictionary gives.
    """

    board = models.CharField(max_length=80, primary_key=True)  # its identity
    words = models.TextField()

    def __str__(self) -> str:
        return self.words


def _caseless(name: str) -> str:
    return unicodedata.normalize("NFKD", name.casefold())


@receiver([post_save, post_delete], sender=Evidence)
@receiver([post_save, post_delete], sender=EditorsAnswer)
def _evidence_changed(**kwargs: Any) -> None:
    WordList.objects.revise_for_evidence()
