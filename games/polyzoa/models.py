import uuid

from django.conf import settings
from django.db import models
from django.db.models import Q

from accounts.models import Player
from games.dealer.keys import KEY_LENGTH, window_key_of
from games.rooms.models import Room
from games.rooms.statements import fetch
from games.rules.books.house import HIGHEST_PRICE, LOWEST_PRICE
from games.rules.polyzoa.deck import SIDES
from games.rules.polyzoa.proof import ENTROPY_DIGITS
from games.rules.polyzoa.table import ENDINGS, WINDOWS
from games.rules.tickets.ticket import STAKES

SUSPICIOUS_CHANCE = 0.01
SIDE_CHOICES = [(side, side.upper()) for side in SIDES]
_ROOM_VERSION_OF_WINDOW = """
    SELECT r.version FROM polyzoa_window w
    JOIN polyzoa_table t ON t.id = w.table_id JOIN rooms_room r ON r.code = t.room_id
    WHERE w.id = %s
"""


class Table(models.Model):
    """A room's one table. The dealer keeps its secret until the end, so this row holds nothing sealed."""

    class Phase(models.TextChoices):
        WAITING = "waiting"
        WINDOW = "window"
        LOCKED = "locked"
        REVIEW = "review"
        FINISHED = "finished"
        VOID = "void"
        CLOSED = "closed"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    room = models.OneToOneField(Room, models.PROTECT, related_name="table")
    game = models.CharField(max_length=7, choices=[("books", "Books"), ("tickets", "Tickets")])
    phase = models.CharField(max_length=8, choices=Phase, default=Phase.WAITING)
    card_limit = models.PositiveIntegerField()
    table_limit = models.PositiveIntegerField()
    sage = models.PositiveSmallIntegerField("Sage's seat", null=True, blank=True)

    commitment = models.CharField(max_length=64)
    fingerprint = models.CharField(max_length=64, blank=True)
    secret = models.CharField(max_length=64, blank=True)

    cards = models.JSONField("cards turned", default=list, blank=True)
    history = models.JSONField("stacks at the start and after each card", default=list, blank=True)

    started_at = models.DateTimeField(null=True, blank=True)
    ended_at = models.DateTimeField(null=True, blank=True, db_index=True)
    # For staff alone, and set at the end. Sage's play is left out.
    house_result = models.BigIntegerField(null=True, blank=True)
    house_expected = models.FloatField(null=True, blank=True)

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(phase__in=ENDINGS, ended_at__isnull=False) & ~Q(secret="")
                | ~Q(phase__in=ENDINGS) & Q(ended_at=None, secret=""),
                name="secret_is_out_when_the_table_ends",
            )
        ]

    def __str__(self) -> str:
        return f"{self.get_game_display()} table {self.pk}"


class Participant(models.Model):
    """A player at a table. Until it starts, `seat` is null and `entropy` is sealed."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="participants", db_index=False)
    player = models.ForeignKey(Player, models.PROTECT, related_name="tables_played", db_index=False)
    seat = models.PositiveSmallIntegerField(null=True, blank=True)
    entropy = models.CharField(max_length=ENTROPY_DIGITS, blank=True)
    # Set at the end. Only a finished table gives places.
    stack = models.BigIntegerField(null=True, blank=True)
    place = models.PositiveSmallIntegerField(null=True, blank=True)
    ended_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        indexes = [models.Index(fields=["player", "-ended_at"], name="a_players_tables")]
        constraints = [
            models.UniqueConstraint(fields=["table", "player"], name="one_table_seat_per_player"),
            models.UniqueConstraint(fields=["table", "seat"], name="one_player_per_table_seat"),
        ]

    def __str__(self) -> str:
        return f"{self.player} at {self.table_id}"


class Window(models.Model):
    id = models.CharField(primary_key=True, max_length=KEY_LENGTH, editable=False)
    table = models.ForeignKey(Table, models.CASCADE, related_name="windows")
    number = models.PositiveSmallIntegerField()
    # Tickets' questions, as in a record.
    board = models.JSONField(default=list, blank=True)
    opened_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(number__range=(1, WINDOWS), id=window_key_of("table", "number")),
                name="window_key_names_its_table_and_number",
            )
        ]

    def __str__(self) -> str:
        return f"Window {self.number} of {self.table_id}"


class Order(models.Model):
    """An order in Books. Sealed, from staff too, until its table ends."""

    window = models.ForeignKey(Window, models.CASCADE, related_name="orders", db_index=False)
    seat = models.PositiveSmallIntegerField()
    book = models.CharField(max_length=12)
    side = models.CharField(max_length=3, choices=SIDE_CHOICES)
    price = models.PositiveSmallIntegerField()
    quantity = models.PositiveBigIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["window", "seat", "book", "side"], name="one_order_a_side"),
            models.CheckConstraint(
                condition=Q(price__range=(LOWEST_PRICE, HIGHEST_PRICE), quantity__gte=1, side__in=SIDES),
                name="order_is_well_formed",
            ),
        ]

    def __str__(self) -> str:
        return f"Order {self.pk}"


class Ticket(models.Model):
    """A ticket in Tickets. Its purchase and its cash-out are each sealed until the next lock."""

    class Status(models.TextChoices):
        OPEN = "open"
        WON = "won"
        LOST = "lost"
        CASHED_OUT = "cashed_out"

    window = models.ForeignKey(Window, models.CASCADE, related_name="tickets", db_index=False)
    seat = models.PositiveSmallIntegerField()
    question = models.PositiveSmallIntegerField()
    side = models.CharField(max_length=3, choices=SIDE_CHOICES)
    stake = models.PositiveSmallIntegerField()
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    gain = models.IntegerField(default=0)
    # The window whose card decided the ticket, or came next after its cash-out.
    ended_in = models.PositiveSmallIntegerField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["window", "seat", "question"], name="one_ticket_a_question"),
            models.CheckConstraint(
                condition=Q(stake__in=STAKES, side__in=SIDES), name="ticket_is_well_formed"
            ),
            models.CheckConstraint(
                condition=Q(status="open", ended_in=None, gain=0)
                | ~Q(status="open") & Q(ended_in__isnull=False),
                name="only_an_ended_ticket_gains",
            ),
        ]

    def __str__(self) -> str:
        return f"Ticket {self.pk}"


class Clearing(models.Model):
    """What a lock decided: that window of the table's record, apart from its card. Never changed.

    In Books it names each order's seat, so it is sealed until the table ends.
    """

    window = models.OneToOneField(Window, models.PROTECT, primary_key=True, related_name="clearing")
    record = models.JSONField()
    cleared_at = models.DateTimeField()
    room_version = models.PositiveIntegerField(editable=False)

    def __str__(self) -> str:
        return f"Clearing {self.pk}"

    def is_committed(self) -> bool:
        """A room's version rises as the last act of a step's transaction, so a higher one shows a commit."""
        [(version,)] = fetch(_ROOM_VERSION_OF_WINDOW, self.pk)
        return bool(version > self.room_version)


class Incident(models.Model):
    """A void table: a possible leak until staff give a verdict."""

    class Verdict(models.TextChoices):
        LUCK = "luck"
        LEAK = "leak"

    table = models.OneToOneField(Table, models.PROTECT, related_name="incident")
    opened_at = models.DateTimeField()
    window = models.PositiveSmallIntegerField()
    tripped_card_limit = models.BooleanField()
    tripped_table_limit = models.BooleanField()
    card_loss = models.BigIntegerField("the house's loss on the last card")
    table_loss = models.BigIntegerField("the house's loss over the table")
    exposure = models.BigIntegerField("the most that the last card could have cost")
    chance = models.FloatField("chance of the loss that tripped, on a fair deck")
    table_chance = models.FloatField("chance of the whole table's loss, on a fair deck")
    mailed_at = models.DateTimeField(null=True, blank=True)

    verdict = models.CharField(max_length=4, choices=Verdict, blank=True)
    note = models.TextField(blank=True)
    closed_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    closed_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(verdict="", closed_at=None) | ~Q(verdict="") & Q(closed_at__isnull=False),
                name="a_verdict_closes_an_incident",
            )
        ]

    def __str__(self) -> str:
        return f"Incident {self.pk}"

    @property
    def least_chance(self) -> float:
        """One card is never rarer than 1 in 19, so a leak may show only in the whole table's loss."""
        return min(self.chance, self.table_chance)

    @property
    def is_suspicious(self) -> bool:
        return self.least_chance < SUSPICIOUS_CHANCE
