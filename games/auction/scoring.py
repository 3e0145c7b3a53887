"""Writes a lot's result, its record, the room's totals and the ledger, in the step's one transaction."""

from collections.abc import Mapping
from datetime import datetime

from accounts.models import Player
from games.archive.models import FinishedGame, FinishedGameQuerySet
from games.auction import archiving
from games.auction.models import Estimate, Lot
from games.auction.state import LotInPlay
from games.rooms import participation
from games.rooms.models import Room
from games.rooms.modes import mode_of
from games.rooms.play import Play
from games.rules.auction import scores
from games.rules.auction.bidding import Auction
from leaderboards.ledger import enter_lot

_SET_AT_REVEAL = ["closed_at", "revealed_at", "street", "true_value", "winner", "price", "profit"]
_SET_AT_REVEAL += ["counted", "score_note"]


def reveal(room: Room, lot: Lot, play: Play[LotInPlay], now: datetime) -> None:
    finished, lineup = play.state.auction, play.lineup
    result = finished.result
    assert result
    lot.closed_at, lot.revealed_at, lot.street = lot.closed_at or now, now, result.street
    lot.true_value, lot.price, lot.profit = result.true_value, result.price, result.profit
    lot.winner_id = None if result.winner is None else lineup[result.winner]
    counts_for = participation.players_of_round(room, lineup, lot.first_phase)
    if estimates := play.state.estimates:
        Estimate.objects.bulk_create(Estimate(lot=lot, **each._asdict()) for each in estimates)
    archiving.archive_lot(room, lot, finished, lineup, counts_for)
    participation.add_round(room, counts_for, lot.winner_id, lot.profit)
    # Last, because every reveal waits for the boards' bands, which stay locked until the commit.
    lot.counted = enter_in_ledger(lot, finished, counts_for)
    lot.save(update_fields=_SET_AT_REVEAL)


def enter_in_ledger(lot: Lot, finished: Auction, counts_for: Mapping[int, str]) -> bool:
    """Harmless to repeat. False if the winner's result did not count. Sets `lot.score_note`, unsaved.

    `counts_for` has each player's kind, by id.
    """
    if not lot.pool:
        return True
    assert lot.revealed_at
    player_ids = [pk for pk, kind in counts_for.items() if kind != Player.Kind.BOT]
    winner_id = lot.winner_id if lot.winner_id in player_ids else None
    counted = enter_lot(
        lot_id=lot.pk,
        pool=lot.pool,
        revealed_at=lot.revealed_at,
        player_ids=player_ids,
        winner_id=winner_id,
        profit=lot.profit,
        contested=scores.is_contested(finished),
        floored_profit=scores.floored_profit(finished),
        pairs_lots=_anytime_lots_of_the_pair(lot),
    )
    notes = {scores.explain(finished, each) for each in counted.values()}
    lot.score_note = " ".join(sorted(notes - {""}))
    return winner_id is None or not counted[winner_id].is_excluded


def _anytime_lots_of_the_pair(lot: Lot) -> FinishedGameQuerySet | None:
    if not mode_of(lot.room).is_anytime:
        return None
    lots = FinishedGame.objects.filter(room__mode=lot.room.mode)
    for player_id in lot.room.seats.values_list("player", flat=True):
        lots = lots.filter(seats__player=player_id)
    return lots
