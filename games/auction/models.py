import uuid

from django.db import models
from django.db.models import F, Q

from accounts.models import Player
from games.rooms.models import Room
from games.rules.auction import lot as rules
from games.rules.auction.bidding import LAST_STREET, MAX_BID


class Holding(models.Model):
    """A position's columns. Prices are in cents, for the side held."""

    market = models.TextField()
    side = models.CharField(max_length=3, choices=[("YES", "YES"), ("NO", "NO")])
    entry = models.PositiveSmallIntegerField()
    current = models.PositiveSmallIntegerField()
    size = models.PositiveIntegerField()
    source = models.TextField(blank=True)
    as_of = models.CharField(max_length=10, blank=True)

    class Meta:
        abstract = True
        constraints = [
            models.CheckConstraint(
                condition=Q(entry__range=(rules.LOWEST_PRICE, rules.HIGHEST_PRICE))
                & Q(current__range=(rules.LOWEST_PRICE, rules.HIGHEST_PRICE)),
                name="%(class)s_prices_in_range",
                violation_error_message="Prices are whole cents, 1 to 99.",
            )
        ]

    def __str__(self) -> str:
        return self.market

    def as_position(self) -> rules.Position:
        side: rules.Side = "YES" if self.side == "YES" else "NO"
        return rules.Position(self.market, side, self.entry, self.current, self.size, self.source, self.as_of)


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


class CuratedPosition(Holding):
    lot = models.ForeignKey(CuratedLot, models.CASCADE, related_name="positions")


class Series(models.Model):
    """Rooms that are dealt the same lots, and so must wait for each other before a reveal."""

    rooms = models.ManyToManyField(Room, related_name="auction_series")

    class Meta:
        verbose_name_plural = "series"

    def __str__(self) -> str:
        return f"Series {self.pk}"


class Lot(models.Model):
    """One deal. Until `revealed_at` is set, its cards, salt and open bids are secret. Money is in cents."""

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


class Position(Holding):
    lot = models.ForeignKey(Lot, models.CASCADE, related_name="positions", db_index=False)
    index = models.PositiveSmallIntegerField()

    class Meta(Holding.Meta):
        constraints = [
            *Holding.Meta.constraints,
            models.UniqueConstraint(fields=["lot", "index"], name="one_position_per_place"),
        ]


class Hand(models.Model):
    """A player dealt into a lot. `seat` counts from 0 among them, and is their private card's index."""

    lot = models.ForeignKey(Lot, models.CASCADE, related_name="hands", db_index=False)
    seat = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.PROTECT, related_name="hands")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["lot", "seat"], name="one_hand_per_seat"),
            models.UniqueConstraint(fields=["lot", "player"], name="one_hand_per_player"),
        ]

    def __str__(self) -> str:
        return f"Seat {self.seat + 1}"


class Bid(models.Model):
    lot = models.ForeignKey(Lot, models.CASCADE, related_name="bids", db_index=False)
    street = models.PositiveSmallIntegerField()
    seat = models.PositiveSmallIntegerField()
    amount = models.BigIntegerField()
    # Breaks ties. Counted under the room's lock, since two servers' clocks may disagree.
    sequence = models.PositiveIntegerField()
    placed_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["lot", "street", "seat"], name="one_bid_per_street"),
            models.CheckConstraint(condition=Q(amount__range=(0, MAX_BID)), name="bid_in_range"),
        ]

    def __str__(self) -> str:
        return f"Seat {self.seat + 1}, street {self.street}"


class Estimate(models.Model):
    """What a seat said the lot was worth on one street, at a table that asks. Sealed like a bid."""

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
