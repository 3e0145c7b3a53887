from collections.abc import Collection

from django.db import connection, models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import get_random_string

from accounts.models import Player
from games.rooms import sql
from games.rooms.play import Current

CODE_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"
CODE_LENGTH = 12


def new_code() -> str:
    """Unguessable, because knowing a private room's code is the invitation."""
    return get_random_string(CODE_LENGTH, CODE_LETTERS)


class Kind(models.TextChoices):
    PUBLIC = "public"
    PRIVATE = "private"
    PRACTICE = "practice"


class Audience(models.TextChoices):
    PEOPLE = "people"
    AGENTS = "agents"


class Pace(models.TextChoices):
    TIMED = "timed", "Timed"
    WHEN_READY = "when_ready", "When ready"


class Stage(models.TextChoices):
    WAITING = "waiting"
    OPEN = "open", "Street or window"
    LOCKED = "locked"
    REVIEW = "review", "Reveal or review"
    ENDED = "ended"


class RoomManager(models.Manager["Room"]):
    """Only the engine reads a room's state, which is large and secret."""

    def get_queryset(self) -> models.QuerySet["Room"]:
        return self.with_state().defer("state")

    def with_state(self) -> models.QuerySet["Room"]:
        return super().get_queryset()

    def whole(self, codes: Collection[str], locking: str = "") -> list["Room"]:
        """These rooms with their states. SQLite has no row locks: there a transaction holds the database."""
        locking = locking if connection.features.has_select_for_update else ""
        among, parameters = sql.among(codes)
        return _ROOMS.select(f"WHERE code {among} {locking}", parameters)


class Room(models.Model):
    """Change a room only inside `locking.locked`, which saves it and tells its viewers."""

    code = models.CharField(primary_key=True, max_length=CODE_LENGTH, default=new_code, editable=False)
    game = models.CharField(max_length=16)
    kind = models.CharField(max_length=8, choices=Kind)
    audience = models.CharField(max_length=6, choices=Audience)
    pace = models.CharField(max_length=10, choices=Pace)
    clock_seconds = models.PositiveSmallIntegerField()
    capacity = models.PositiveSmallIntegerField()
    options = models.JSONField(default=dict, blank=True)
    host = models.ForeignKey(Player, models.SET_NULL, null=True, blank=True, related_name="hosted_rooms")
    # The key of a mode that another app registered, or empty for a plain room of its kind. See `modes`.
    mode = models.CharField(max_length=16, blank=True, default="", db_default="")
    # The page of the group, or whatever else, that made the room.
    group_url = models.CharField(max_length=100, blank=True)

    stage = models.CharField(max_length=8, choices=Stage, default=Stage.WAITING)
    phase = models.PositiveIntegerField(default=0)
    # How many streets or windows have closed.
    turns = models.PositiveIntegerField(default=0, db_default=0, editable=False)
    version = models.PositiveIntegerField(default=0)
    opened_at = models.DateTimeField(default=timezone.now)
    closes_at = models.DateTimeField(null=True, blank=True)
    # The real deadline. It includes the lock delay, so it is shown nowhere.
    due_at = models.DateTimeField(null=True, editable=False)
    retry_at = models.DateTimeField(null=True, editable=False)
    paused_at = models.DateTimeField(null=True, blank=True)
    hinted = models.BooleanField(default=False)
    # Why play has stopped, in a sentence for the players. The next phase clears it.
    interruption = models.TextField(blank=True, default="", db_default="")

    # The game in play as JSON, secrets included, and how many times it has been stored. See `states`.
    state = models.TextField(default="", db_default="", editable=False)
    checkpoint = models.PositiveIntegerField(default=1, db_default=1, editable=False)

    created_at = models.DateTimeField(default=timezone.now)
    emptied_at = models.DateTimeField(null=True, blank=True)

    has_news = False
    # The state with its logged moves, once they have been read under the lock.
    current: Current | None = None

    objects = RoomManager()

    class Meta:
        indexes = [
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="rooms_due"),
            models.Index(fields=["kind", "stage"], condition=~Q(stage="ended"), name="rooms_in_use"),
        ]

    def __str__(self) -> str:
        return f"{self.game} {self.code}"

    def get_absolute_url(self) -> str:
        return reverse("rooms:room", args=[self.code])

    def mark_changed(self) -> None:
        """Say that something public has changed outside the room's own row."""
        self.has_news = True

    def seated(self) -> list["Seat"]:
        return list(self.seats.filter(seated=True).select_related("player").order_by("number"))

    def here(self) -> list["Seat"]:
        """The seats that are taken, less those whose people have gone."""
        return [seat for seat in self.seated() if seat.gone_at is None]


_ROOMS = sql.Table(Room)
# A filter for the seats that the table waits for, unless their people have gone. See `Seat.is_present`.
NOT_MISSING = Q(missed_phase=None) | Q(acted_phase__gt=F("missed_phase"))


class Seat(models.Model):
    """A player's place in a room. It belongs to them, not to a connection, and outlasts their leaving."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="seats", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="seats")
    number = models.PositiveSmallIntegerField()
    seated = models.BooleanField(default=True)
    dealt_in = models.BooleanField(default=False)
    # The built-in strategy that moves for this seat, if any.
    strategy = models.CharField(max_length=16, blank=True)
    # A player holds only one such seat at a time.
    exclusive = models.BooleanField(default=False)
    # Put out by a group's host, with no way back in.
    barred = models.BooleanField(default=False)

    ready_phase = models.PositiveIntegerField(null=True, editable=False)
    # Sealed. A move in the log reaches this at the next step, or at once if the seat was away.
    acted_phase = models.PositiveIntegerField(default=0, editable=False)
    # The last street or window to close, if the seat let it pass untouched.
    missed_phase = models.PositiveIntegerField(null=True, editable=False)
    # Sealed: the last phase in which the player touched their page.
    touched_phase = models.PositiveIntegerField(default=0, db_default=0, editable=False)
    # Whether it had yet to make any move when its last street or window closed.
    never_moved = models.BooleanField(default=False, db_default=False, editable=False)
    # How many of the room's `turns` it was dealt into and not away for.
    turns_present = models.PositiveIntegerField(default=0, db_default=0, editable=False)
    # A phase of the last round that was sent to the player's page. See `participation`.
    shown_phase = models.PositiveIntegerField(default=0, db_default=0, editable=False)
    # When the player last asked for the room's page, or their page last connected.
    page_opened_at = models.DateTimeField(null=True, editable=False)
    # Set while the player should have a page open, and they can't be gone before this time. See `presence`.
    expected_until = models.DateTimeField(null=True, editable=False)
    gone_at = models.DateTimeField(null=True, editable=False)

    # For games that deal round after round.
    total = models.BigIntegerField(default=0)
    rounds = models.PositiveIntegerField(default=0)
    wins = models.PositiveIntegerField(default=0)
    idle_rounds = models.PositiveSmallIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["room", "player"], name="one_seat_per_player"),
            models.UniqueConstraint(
                fields=["room", "number"], condition=Q(seated=True), name="one_player_per_seat"
            ),
            models.UniqueConstraint(
                fields=["player"], condition=Q(seated=True, exclusive=True), name="one_exclusive_seat"
            ),
        ]
        indexes = [
            models.Index(
                fields=["expected_until"], condition=Q(expected_until__isnull=False), name="seats_expected"
            )
        ]

    def __str__(self) -> str:
        return f"Seat {self.number + 1} in {self.room_id}"

    @property
    def is_away(self) -> bool:
        """As the table sees it."""
        return self.gone_at is not None or self.missed_phase is not None

    @property
    def is_present(self) -> bool:
        """Whether the table waits for this seat. Sealed, since a sealed move can make it true."""
        return self.gone_at is None and (self.missed_phase is None or self.acted_phase > self.missed_phase)


class Move(models.Model):
    """One move of any game. Sealed, from staff too, until the rules reveal it. See `log`."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="moves", db_index=False)
    phase = models.PositiveIntegerField()
    # The room's checkpoint when the move was made. It applies to the state that was stored then.
    checkpoint = models.PositiveIntegerField()
    # The game's own seat number, and a count from 1 of that seat's moves since the checkpoint.
    seat = models.PositiveSmallIntegerField()
    sequence = models.PositiveIntegerField()
    command = models.TextField()
    at = models.DateTimeField()

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(
                fields=["room", "phase", "checkpoint", "seat", "sequence"], name="moves_numbered_once"
            )
        ]

    def __str__(self) -> str:
        return f"Move {self.pk}"


class Queue(models.Model):
    """A row to lock during quick join, so that two people who ask together get the same room."""

    name = models.CharField(primary_key=True, max_length=32)

    def __str__(self) -> str:
        return self.name


class WebProcess(models.Model):
    """A web process's latest report. Steps read these, so that no move that arrived in time is shut out."""

    id = models.CharField(primary_key=True, max_length=32)
    at = models.DateTimeField()
    # Since when it has reported without a gap.
    steady_since = models.DateTimeField()
    # It has dealt with every move that arrived before this, except in the `pending` rooms.
    heard_through = models.DateTimeField()
    # By room code, the arrival of the oldest move that it has not yet committed, in ISO format. Sealed.
    pending = models.JSONField(default=dict)
    # By room code, the ids of the players who are connected to it.
    players = models.JSONField(default=dict)
    # By room code and then player id, when each page that closed in the last few seconds did, in ISO format.
    closed_pages = models.JSONField(default=dict, db_default={})

    def __str__(self) -> str:
        return self.id
