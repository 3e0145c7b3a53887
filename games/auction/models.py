import uuid

from django.db import models
from django.db.models import F, Q

from accounts.models import Player
from games.rooms.models import Room
from games.rules.auction import lot as rules
from games.rules.auction.bidding import LAST_STREET


class CuratedLot(models.Model):
    """A lot that staff put together, for private rooms that ask for them. The range is in cents."""

    title = models.CharField(max_length=100, blank=True)
    category = models.CharField(max_length=40)
    low = models.BigIntegerField()
    high = models.BigIntegerField()
    is_active = models.BooleanField("can be dealt", default=True)
    seen_by = models.ManyToManyField(Player, related_name="curated_lots_seen", editable=False)
    # A hash of the positions. Whoever has seen one lot has seen every lot with the same key.
    cards_key = models.CharField(max_length=64, db_index=True, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.title or f"{self.category} lot {self.pk}"


class CuratedPosition(models.Model):
    """Prices are in cents, for the side held."""

    lot = models.ForeignKey(CuratedLot, models.CASCADE, related_name="positions")
    market = models.TextField()
    side = models.CharField(max_length=3, choices=[("YES", "YES"), ("NO", "NO")])
    entry = models.PositiveSmallIntegerField()
    current = models.PositiveSmallIntegerField()
    size = models.PositiveIntegerField()
    source = models.TextField(blank=True)
    as_of = models.CharField(max_length=10, blank=True)

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(entry__range=(rules.LOWEST_PRICE, rules.HIGHEST_PRICE))
                & Q(current__range=(rules.LOWEST_PRICE, rules.HIGHEST_PRICE)),
                name="curatedposition_prices_in_range",
                violation_error_message="Prices are whole cents, 1 to 99.",
            )
        ]

    def __str__(self) -> str:
        return self.market

    def as_position(self) -> rules.Position:
        side: rules.Side = "YES" if self.side == "YES" else "NO"
        return rules.Position(self.market, side, self.entry, self.current, self.size, self.source, self.as_of)


class Series(models.Model):
    """Rooms that are dealt the same lots, and so must wait for each other before a reveal."""

    rooms = models.ManyToManyField(Room, related_name="auction_series")

    class Meta:
        verbose_name_plural = "series"

    def __str__(self) -> str:
        return f"Series {self.pk}"


class Lot(models.Model):
    """One deal, in brief, for finding and adding up lots. Money is in cents.

    Its cards and bids are in its room's state, and then in its record. The salt is secret until the reveal.
    """

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    room = models.ForeignKey(Room, models.PROTECT, related_name="lots", db_index=False)
    number = models.PositiveIntegerField()
    curated = models.ForeignKey(CuratedLot, models.SET_NULL, null=True, blank=True, related_name="deals")
    series = models.ForeignKey(Series, models.PROTECT, null=True, blank=True, related_name="lots")
    # The leaderboard that it counts for, if any.
    pool = models.CharField(max_length=8, blank=True)

    category = models.CharField(max_length=40)
    low = models.BigIntegerField()
    high = models.BigIntegerField()
    salt = models.CharField(max_length=64)
    fingerprint = models.CharField(max_length=64)
    dealt_at = models.DateTimeField()
    first_phase = models.PositiveIntegerField()
    # The street that decided it, once it is revealed.
    street = models.PositiveSmallIntegerField(default=1)

    closed_at = models.DateTimeField(null=True, blank=True)
    revealed_at = models.DateTimeField(null=True, blank=True, db_index=True)
    true_value = models.BigIntegerField(null=True, blank=True)
    winner = models.ForeignKey(Player, models.PROTECT, null=True, blank=True, related_name="lots_won")
    price = models.BigIntegerField(default=0)
    profit = models.BigIntegerField(default=0)
    # False when a rule against farming kept the winner's whole result off the boards.
    counted = models.BooleanField(default=True)
    # What the reveal said, if what counted for the boards differed from the profit.
    score_note = models.TextField(blank=True, db_default="", default="")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["room", "number"], name="lots_numbered_once"),
            models.UniqueConstraint(
                fields=["room"], condition=Q(revealed_at=None), name="one_live_lot_per_room"
            ),
            models.CheckConstraint(condition=Q(street__range=(1, LAST_STREET)), name="lot_street_in_range"),
            models.CheckConstraint(
                condition=Q(winner=None, profit=0) | Q(profit=F("true_value") - F("price")),
                name="profit_adds_up",
            ),
        ]

    def __str__(self) -> str:
        return f"Lot {self.number} of room {self.room_id}"


class Estimate(models.Model):
    """What a seat said the lot was worth on one street, at a table that asks. Stored at the reveal."""

    lot = models.ForeignKey(Lot, models.CASCADE, related_name="estimates", db_index=False)
    street = models.PositiveSmallIntegerField()
    seat = models.PositiveSmallIntegerField()
    amount = models.BigIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["lot", "street", "seat"], name="one_estimate_per_street")
        ]

    def __str__(self) -> str:
        return f"Seat {self.seat + 1}, street {self.street}"
