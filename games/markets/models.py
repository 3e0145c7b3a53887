from typing import Any
from uuid import uuid4

from django.conf import settings
from django.db import models
from django.utils import timezone

from accounts.times import moment_text
from games.rules.auction.making import Quote, is_usable

SAMPLE = "Sample"
POLYMARKET = "Polymarket"
UNNAMED_SOURCE = "Imported"
CATEGORIES = ("Politics", "Macro", "Tech", "Crypto", "Sports", "Culture", "World")

KEY_LENGTH = 100
QUESTION_LENGTH = 200
LABEL_LENGTH = 40


class Status(models.TextChoices):
    OPEN = "open"
    CLOSED = "closed", "Closed at its source"
    STALE = "stale", "Gone from the feed"
    TASTELESS = "tasteless", "On a tasteless subject"
    RETIRED = "retired", "Retired by staff"


class Span(models.TextChoices):
    DAY = "1d", "a day"
    WEEK = "1w", "a week"
    MONTH = "1m", "a month"


class MarketQuerySet(models.QuerySet["Market"]):
    def playable(self) -> "MarketQuerySet":
        return self.filter(status=Status.OPEN, usable=True)

    def quotes(self) -> dict[int, Quote]:
        """By id, each market's `quote()`, without making a model of each."""
        rows = self.values_list("pk", "question", "event", "earlier", "current", "source", "as_of")
        return {row[0]: Quote(*row[1:6], as_of=row[6].date().isoformat()) for row in rows}


class Market(models.Model):
    """A Yes/No question with two YES prices, in cents. Lots copy what they need, so it may change freely."""

    key = models.CharField("id at the source", max_length=KEY_LENGTH, unique=True)
    question = models.CharField(max_length=QUESTION_LENGTH)
    category = models.CharField(max_length=LABEL_LENGTH)
    event = models.CharField(max_length=KEY_LENGTH, blank=True)
    earlier = models.PositiveSmallIntegerField("earlier YES price (¢)")
    current = models.PositiveSmallIntegerField("YES price (¢)")
    span = models.CharField("moved over", max_length=LABEL_LENGTH, blank=True)
    volume = models.PositiveBigIntegerField("volume ($)", null=True, blank=True)
    source = models.CharField(max_length=LABEL_LENGTH)
    as_of = models.DateTimeField()
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    usable = models.BooleanField("moved enough for a lot", editable=False)

    objects = MarketQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["status", "category", "usable", "source", "event"], name="market_dealing")
        ]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(earlier__lte=100, current__lte=100), name="market_prices_within_a_dollar"
            )
        ]

    def __str__(self) -> str:
        return self.question

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.usable = is_usable(self.earlier, self.current)
        super().save(*args, **kwargs)

    @property
    def is_sample(self) -> bool:
        return self.source == SAMPLE

    @property
    def move(self) -> int:
        return self.current - self.earlier

    @property
    def period(self) -> str:
        return dict(Span.choices).get(self.span, self.span)

    def quote(self) -> Quote:
        return Quote(
            market=self.question,
            event=self.event,
            earlier=self.earlier,
            current=self.current,
            source=self.source,
            as_of=self.as_of.date().isoformat(),
        )


class Closure(models.Model):
    """A market seen closed. It keeps an older file, imported later, from putting that market in play."""

    key = models.CharField(max_length=KEY_LENGTH, primary_key=True)
    as_of = models.DateTimeField()

    def __str__(self) -> str:
        return self.key


class TastelessSubject(models.Model):
    phrase = models.CharField(
        max_length=60,
        unique=True,
        help_text="Whole words, in any letter case. End with * to match any ending: assassinat*",
    )

    class Meta:
        ordering = ["phrase"]

    def __str__(self) -> str:
        return self.phrase


class PendingUpload(models.Model):
    """A file between its preview and its import. Each member of staff has at most one."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    token = models.UUIDField(default=uuid4)
    name = models.CharField(max_length=255)
    source = models.CharField(max_length=LABEL_LENGTH, blank=True)
    content = models.BinaryField()

    def __str__(self) -> str:
        return self.name


class FeedRun(models.Model):
    class Outcome(models.TextChoices):
        RUNNING = "running"
        COMPLETE = "complete"
        PARTIAL = "partial", "Stopped early"
        FAILED = "failed"

    started_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True, blank=True)
    outcome = models.CharField(max_length=10, choices=Outcome, default=Outcome.RUNNING)
    problem = models.TextField(blank=True)
    pages = models.PositiveIntegerField(default=0)
    added = models.PositiveIntegerField(default=0)
    updated = models.PositiveIntegerField(default=0)
    retired = models.PositiveIntegerField(default=0)
    skipped = models.JSONField(default=dict, blank=True)

    class Meta:
        ordering = ["-started_at"]
        constraints = [
            models.UniqueConstraint(
                fields=["outcome"], condition=models.Q(outcome="running"), name="one_feed_run_at_a_time"
            )
        ]

    def __str__(self) -> str:
        return f"Refresh of {moment_text(self.started_at)}"
