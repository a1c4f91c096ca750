"""Puzzles, their stored solutions, players' reports, the feed's state and the rates."""

from datetime import UTC, datetime
from typing import Any

from django.db import models
from django.db.models import Q
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.urls import reverse
from django.utils.formats import date_format

from puzzles import gameday
from solver.engine.answers import Order
from solver.engine.board import Board
from solver.engine.words import MAX_WORD_LENGTH
from solver.models import (
    OFFICIAL,
    EditorsAnswer,
    Evidence,
    InLanguage,
    Milestone,
    Ruling,
    WordList,
)

MAX_SLUG_LENGTH = 80
DAILY_DELETED = "daily board of {} deleted"  # the name of a milestone
NO_ANSWER = 32_767  # the shortest answer's letters if there is none, so that it sorts last
LONG_AGO = datetime(2000, 1, 1, tzinfo=UTC)  # so that nothing waits for it
FILTERED = ("identity", "is_hidden", "word_count", "has_perfect", "evidence")


class Kind(models.TextChoices):
    OFFICIAL = "official", "Official"
    DAILY = "daily", "Our daily board"
    ENTERED = "entered", "Entered"


def in_span(year: int = 0, month: int = 0, day: int = 0) -> Q:
    """Match these parts of a date, as text. On SQLite, `day__month` calls Python for each row."""
    of_the_year = Q(day__year=year) if year else Q()
    if not month:
        return of_the_year
    return of_the_year & Q(day__contains=f"-{month:02}-{day:02}" if day else f"-{month:02}-")


class PuzzleQuerySet(models.QuerySet["Puzzle"]):
    def visible(self) -> "PuzzleQuerySet":
        """Keep what the archive shows: puzzles neither hidden nor dated in the future."""
        # Negated, or SQLite would enter the index at today even for a page that starts years back.
        return self.filter(~Q(day__gt=gameday.today()), is_hidden=False)

    def official(self) -> "PuzzleQuerySet":
        return self.filter(kind=Kind.OFFICIAL)

    def dated(self) -> "PuzzleQuerySet":
        """Keep official puzzles and daily boards, the latest first, and official before daily."""
        return self.exclude(kind=Kind.ENTERED).order_by("-day", "-kind")

    def past(self) -> "PuzzleQuerySet":
        """Keep the puzzles of earlier days, whose answers spoil nothing."""
        return self.exclude(day__gte=gameday.today())  # negated, as in `visible`

    def of(self, board: Board) -> "PuzzleQuerySet":
        return self.filter(identity=board.identity)


class Puzzle(InLanguage):
    identity = models.CharField(max_length=MAX_SLUG_LENGTH, unique=True, editable=False)
    sides = models.CharField(max_length=MAX_SLUG_LENGTH)
    day = models.DateField(
        default=gameday.today, help_text="The official date, or the day it was first entered."
    )
    is_hidden = models.BooleanField(
        "hidden",
        default=False,
        help_text="Keeps it out of the archive. Its evidence still counts, and anyone who types "
        "the board still gets answers.",
    )

    kind = models.CharField(max_length=10, choices=Kind, default=Kind.ENTERED)
    par = models.PositiveSmallIntegerField(null=True, blank=True)
    editor_answer = models.TextField("editor's answer", blank=True)
    evidence = models.OneToOneField(Evidence, models.SET_NULL, null=True, editable=False)

    # The archive's columns are copied from one solution, and `board_stamp` is that solution's.
    # `source_stamp` is the source's when they were last found to be current, or 0 to solve again.
    source_stamp = models.BigIntegerField(default=0, editable=False, db_index=True)
    board_stamp = models.BigIntegerField(default=0, editable=False)
    best_answer = models.TextField(blank=True)
    best_is_flagged = models.BooleanField(default=False, editable=False)
    word_count = models.PositiveSmallIntegerField("fewest words", default=0, editable=False)
    difficulty = models.BigIntegerField(default=0, editable=False)
    # Text, as it may not fit 64 bits. Empty if the search was past its budget.
    answer_count = models.TextField("answers", blank=True)
    # The count again, up to a ceiling, as a number to sort and filter by.
    answer_number = models.BigIntegerField(default=0, editable=False)
    shortest_answer = models.TextField(default="", editable=False)
    shortest_letters = models.PositiveSmallIntegerField(default=NO_ANSWER, editable=False)
    shortest_is_flagged = models.BooleanField(default=False, editable=False)
    has_perfect = models.BooleanField(default=False, editable=False)
    exceeded_budget = models.BigIntegerField(null=True, editable=False, db_index=True)

    objects = PuzzleQuerySet.as_manager()

    class Meta:
        ordering = ["-day", "-id"]
        constraints = [
            models.UniqueConstraint(
                fields=["day", "kind"], condition=~Q(kind=Kind.ENTERED), name="one_of_a_kind_a_day"
            )
        ]
        # One for each way the archive is sorted, so that a page stops reading once it is full.
        # Those by day also hold what the filters need, so a search for something rare reads no row.
        indexes = [
            models.Index(fields=["day", "id", "kind", *FILTERED], name="by_day"),
            models.Index(fields=["difficulty", "id"], name="by_difficulty"),
            models.Index(fields=["kind", "day", "id", *FILTERED], name="by_kind_and_day"),
            models.Index(fields=["kind", "difficulty", "id"], name="by_kind_and_difficulty"),
            models.Index(fields=["answer_number", "id"], name="by_answers"),
            models.Index(fields=["kind", "answer_number", "id"], name="by_kind_and_answers"),
            models.Index(fields=["shortest_letters", "id"], name="by_shortest"),
            models.Index(fields=["kind", "shortest_letters", "id"], name="by_kind_and_shortest"),
        ]

    def __str__(self) -> str:
        return self.board.title

    def get_absolute_url(self) -> str:
        return reverse("puzzle", args=[self.sides])

    @classmethod
    def find(cls, board: Board) -> "Puzzle | None":
        """Return the board's puzzle if visitors may see it, or else None."""
        return cls.objects.visible().of(board).first()

    @property
    def is_official(self) -> bool:
        return self.kind == Kind.OFFICIAL

    @property
    def is_dated(self) -> bool:
        return self.kind != Kind.ENTERED

    @property
    def title(self) -> str:
        """What pages call it: its date if it is a day's puzzle, or else its sides."""
        if not self.is_dated:
            return self.board.title
        day = date_format(self.day, "F j, Y")
        return day if self.is_official else f"Our board of {day}"

    @property
    def board(self) -> Board:
        return Board.from_slug(self.sides)

    @property
    def source_key(self) -> str:
        """What solves it: the game's own dictionary, or else the list of this language."""
        return OFFICIAL if self.evidence_id else self.language_code

    @property
    def editor_words(self) -> tuple[str, ...]:
        return tuple(self.editor_answer.split())

    @property
    def best_words(self) -> tuple[str, ...]:
        return tuple(self.best_answer.split())

    @property
    def total(self) -> int | None:
        """The number of answers, or None if the puzzle has not been solved."""
        return int(self.answer_count) if self.answer_count else None

    @property
    def is_past(self) -> bool:
        return self.day < gameday.today()

    @property
    def is_veiled(self) -> bool:
        """Whether the archive shows the best answer only to those who ask for it."""
        return self.best_is_flagged or not self.is_past

    @property
    def spoiler_free_url(self) -> str:
        """Where a browsing player is sent: to the answers, unless they are today's."""
        return self.get_absolute_url() if self.is_past else self.play_url

    @property
    def play_url(self) -> str:
        return reverse("play", args=[self.sides])


class BestWord(models.Model):
    """A word of a puzzle's best answer or the editor's: the index for the archive's search."""

    puzzle = models.ForeignKey(Puzzle, models.CASCADE)
    word = models.CharField(max_length=MAX_WORD_LENGTH, db_index=True)

    def __str__(self) -> str:
        return self.word


class Solution(models.Model):
    """The cached first page of answers. It is stale once its board stamp is out of date."""

    puzzle = models.ForeignKey(Puzzle, models.CASCADE)
    # Null for an official puzzle's own dictionary.
    word_list = models.ForeignKey(WordList, models.CASCADE, null=True)
    board_stamp = models.BigIntegerField(default=0)
    order = models.CharField(max_length=10, choices=[(order.value, order.value) for order in Order])
    result = models.JSONField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["puzzle", "word_list", "order"], name="one_solution_a_list"
            ),
            models.UniqueConstraint(
                fields=["puzzle", "order"],
                condition=Q(word_list=None),
                name="one_official_solution",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.puzzle}, {self.order}"


class Report(InLanguage):
    """How often players said that the game rejected a word. It changes no list by itself."""

    word = models.CharField(max_length=MAX_WORD_LENGTH)
    count = models.PositiveIntegerField("reports", default=0)
    last_board = models.CharField(max_length=MAX_SLUG_LENGTH)
    last_reported_at = models.DateTimeField("last reported")

    class Meta:
        ordering = ["-count", "word"]
        constraints = [
            models.UniqueConstraint(fields=["word", "language_code"], name="one_report_a_word")
        ]

    def __str__(self) -> str:
        return self.word

    def rulings(self) -> models.QuerySet[Ruling]:
        return Ruling.objects.filter(word=self.word, language_code=self.language_code)


class Feed(models.Model):
    """The state of the server that one PUZZLE_FEED names. Each day has a state of its own."""

    key = models.CharField(max_length=64, primary_key=True)  # a hash, as the address may be secret
    since = models.DateField()  # when it was first used, which stands in for PUZZLE_FEED_SINCE
    succeeded_at = models.DateTimeField(null=True)
    leased_until = models.DateTimeField(default=LONG_AGO)  # by the process that is fetching
    due_at = models.DateTimeField(default=LONG_AGO)  # when the server lets us ask again
    is_stopped = models.BooleanField(default=False)  # the server has said that we may not fetch
    cause = models.TextField(default="")  # of the latest failure, until a day succeeds
    failures = models.PositiveIntegerField(default=0)  # of past days, in a row
    paused_until = models.DateTimeField(default=LONG_AGO)  # for past days, after many failures

    def __str__(self) -> str:
        return f"The feed since {self.since}"


class DayState(models.TextChoices):
    WAITING = "waiting"
    DONE = "done"
    MISSING = "missing"  # the server says that it has no such puzzle
    GIVEN_UP = "given up", "Given up"


class FeedDay(models.Model):
    """How fetching one day's puzzle has gone."""

    feed = models.ForeignKey(Feed, models.CASCADE)
    day = models.DateField()
    state = models.CharField(max_length=10, choices=DayState, default=DayState.WAITING)
    tries = models.PositiveIntegerField(default=0)  # counted afresh once the day has ended
    tried_at = models.DateTimeField("last tried", null=True)
    due_at = models.DateTimeField(default=LONG_AGO)
    cause = models.TextField(default="")  # of the latest failure

    class Meta:
        verbose_name, verbose_name_plural = "day of the feed", "days of the feed"
        constraints = [models.UniqueConstraint(fields=["feed", "day"], name="one_answer_a_day")]

    def __str__(self) -> str:
        return str(self.day)


class Allowance(models.Model):
    """How much of one rate a client has used, or a receipt for one search."""

    key = models.CharField(max_length=64, primary_key=True)
    used = models.PositiveIntegerField(default=0)
    renews_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.key


@receiver(post_delete, sender=Puzzle)
def _puzzle_deleted(instance: Puzzle, **kwargs: Any) -> None:
    """Take its evidence away. The feed fetches an official one again, but no board is remade."""
    if instance.evidence_id:
        Evidence.objects.filter(pk=instance.evidence_id).delete()
    if instance.is_official:
        EditorsAnswer.objects.filter(board=instance.identity).delete()
        FeedDay.objects.filter(day=instance.day).delete()
    if instance.kind == Kind.DAILY and not instance.is_past:
        Milestone.objects.get_or_create(name=DAILY_DELETED.format(instance.day))
