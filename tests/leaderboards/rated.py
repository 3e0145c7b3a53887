"""Public lots written straight into the archive and the ledger, which is quicker than playing them."""

from dataclasses import replace
from datetime import timedelta
from uuid import uuid4

from django.utils import timezone

from games.archive.storing import SeatResult, store
from games.rooms.models import Room
from games.rules.auction import record, scores
from leaderboards.histogram import RATINGS
from leaderboards.ledger import enter_lot
from leaderboards.models import Meeting, Rating, RatingStep
from tests.rules.auction.lots import played
from tests.support.follow_ups import drain


def finish(winner, *rivals, price=270_00, at=None, pool="ranked", contested=True):
    """The winner takes a lot on the Peek that is worth about $300. Returns the finished game."""
    players, at = [winner, *rivals], at or timezone.now()
    auction = played({0: price, 1: 180_00 if contested else 0}, seats=len(players))
    auction = replace(auction, id=str(uuid4()))
    room = Room.objects.create(game="auction", kind="public", clock_seconds=30, capacity=4, stage="ended")
    seats = [SeatResult(player.pk, 0) for player in players]
    game = store(room, record.build(auction, []), seats, at, pool=pool)
    enter_lot(
        lot_id=game.pk,
        pool=pool,
        revealed_at=at,
        player_ids=[player.pk for player in players],
        winner_id=winner.pk,
        profit=auction.result.profit,
        contested=scores.is_contested(auction),
    )
    return game


def points(*players):
    drain("rating", "rating replay")
    found = dict(Rating.objects.values_list("player", "points"))
    return [found.get(player.pk) for player in players]


def everything():
    """All that the job has written, once it has caught up."""
    drain("rating", "rating replay")

    def rows(model, *order):
        return [{**row, "id": None} for row in model.objects.order_by(*order).values()]

    return rows(Rating, "pk"), rows(RatingStep, "game", "player"), rows(Meeting, "game", "first", "second")


def established(player, points, pool="ranked", days_listed=10):
    now = timezone.now()
    rating = Rating.objects.create(
        player=player,
        pool=pool,
        value=points,
        points=points,
        deviation=50,
        lots=80,
        rated_at=now,
        listed_until=now + timedelta(days=days_listed),
        last_game_id=uuid4(),
    )
    RATINGS.recount()
    return rating
