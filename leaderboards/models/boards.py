from django.db import models
from django.db.models import Q

from accounts.models import Player
from leaderboards.models.ledger import Pool

CHAMPION_LOTS = 10
MAY_BE_CHAMPION = Q(listed=True, profit__gt=0, played__gte=CHAMPION_LOTS)


class Total(models.Model):
    """The sum of a player's entries on one board. It can always be rebuilt from the ledger."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="board_totals", db_index=False)
    pool = models.CharField(max_length=8, choices=Pool)
    period = models.PositiveIntegerField(help_text="202612 for December 2026; 0 for the career.")
    profit = models.BigIntegerField(default=0)
    played = models.IntegerField(default=0)
    won = models.IntegerField(default=0)
    # False for a guest, and once all is struck. Kept here so that a board is read from one index.
    listed = models.BooleanField(default=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "pool", "period"], name="one_total_per_board")
        ]
        indexes = [
            models.Index(
                fields=["pool", "period", "-profit", "player"], condition=Q(listed=True), name="board_order"
            ),
            models.Index(
                fields=["pool", "period", "-profit"], condition=MAY_BE_CHAMPION, name="champion_order"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.player} on the {self.pool} board {self.period}"


class Band(models.Model):
    """How many players on one list have a figure in one narrow range. See `leaderboards.histogram`."""

    # The figure that the list is ordered by: a total's `profit`, or a rating's `points`.
    figure = models.CharField(max_length=8)
    pool = models.CharField(max_length=8, choices=Pool)
    # As a total's. Ratings have only the career's.
    period = models.PositiveIntegerField()
    floor = models.BigIntegerField()
    players = models.IntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["figure", "pool", "period", "floor"], name="one_count_per_band")
        ]

    def __str__(self) -> str:
        return f"{self.players} with {self.figure} from {self.floor} on the {self.pool} list {self.period}"
