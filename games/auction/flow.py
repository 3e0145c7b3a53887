"""An Auction room's life: deal, three streets, reveal, and deal again.

A private room's `options` may hold `curated`, `lots` (end after that many) and `series` (a Series id).
"""

from dataclasses import replace
from datetime import datetime, timedelta

from django.db.models import Q

from accounts.models import Player
from accounts.players import bot_player
from games.auction import dealing, scoring, series
from games.auction.models import Lot
from games.auction.state import LotInPlay
from games.rooms import phases, presence, states
from games.rooms.game import Game
from games.rooms.models import Room, Seat, Stage
from games.rooms.modes import mode_of
from games.rooms.play import Play
from games.rooms.seating import seat_player, unseat
from games.rules.auction import bidding

BOTS = {"novice": "Novice", "steady": "Steady", "sharp": "Sharp"}
STAND_IN = "steady"
SERIES_CHECK = timedelta(seconds=1)
DROPPED = (
    "Lot {number} was dropped and scores nothing: fewer than two players bid on the Peek or stayed for it."
)
TOO_FEW_HERE = "No lot is dealt until two players are here."
# Time to read why a lot was dropped.
DROPPED_SECONDS = 8
# How often a table that is short of players looks to see if anyone is back, while they may yet be.
DESERTED_CHECK_SECONDS = 3


def can_deal(seats: list[Seat]) -> bool:
    return len(seats) >= bidding.MIN_SEATS and any(seat.player.kind != Player.Kind.BOT for seat in seats)


def deal_when_able(game: Game[LotInPlay], room: Room, now: datetime) -> None:
    """The players of a waiting room have changed: deal, count down or go on waiting, as its mode says."""
    mode = mode_of(room)
    if not mode.waits_for_players:
        return
    if (bots := mode.bots(room, BOTS)) and not room.seats.exclude(strategy="").exists():
        for strategy, name in bots.items():
            seat_player(room, bot_player(name), strategy)
    seats = room.here()
    seconds = mode.seconds_to_start(room, seats) if can_deal(seats) else None
    if seconds == 0 and room.due_at is None:
        deal_next(game, room, now)
    elif seconds is None or room.due_at is None:
        phases.wait(room, now, seconds)


def deal_next(game: Game[LotInPlay], room: Room, now: datetime) -> None:
    previous, seated = room.lots.order_by("number").last(), room.seated()
    if previous and room.stage == Stage.REVIEW:
        room.hinted = False
        seated = _without_idlers(room, seated, previous, now)
    if room.state:
        states.put(room, None)
    number = previous.number + 1 if previous else 1
    if room.interruption:
        # The other tables of a series didn't wait, and may have revealed what they were dealt.
        number = max(number, series.lots_dealt(room) + 1)
    if (limit := room.options.get("lots")) and number > limit:
        phases.end(room, now)
        return
    mode = mode_of(room)
    if mode.has_stand_in:
        _arrange_stand_in(room, now)
        seated = room.seated()
    seats = presence.with_pages(room, now, seated)
    reason = room.interruption or TOO_FEW_HERE
    if can_deal(seats) or mode.is_duplicate or mode.is_anytime:
        if seats != [seat for seat in seated if seat.dealt_in]:
            room.seats.filter(seated=True).update(dealt_in=Q(pk__in=[seat.pk for seat in seats]))
        _open_street(game, room, dealing.deal(room, seats, number, now), now)
    elif _may_be_reloading(room, seats) or mode.may_sit_out(room):
        phases.interrupt(room, now, reason, DESERTED_CHECK_SECONDS)
    elif mode.waits_for_players:
        phases.interrupt(room, now, reason)
    else:
        phases.end(room, now)


def _may_be_reloading(room: Room, with_pages: list[Seat]) -> bool:
    """Whether someone has no page open, but is not yet gone. Nothing tells the room when they are back."""
    return len(room.here()) > len(with_pages)


def _arrange_stand_in(room: Room, now: datetime) -> None:
    """Nobody new can come to a group's table, so a bot keeps a lone player company until a rival is back."""
    seats = presence.with_pages(room, now)
    bots = [seat for seat in seats if seat.strategy]
    if len(seats) == 1 and not bots:
        seat_player(room, bot_player(BOTS[STAND_IN]), STAND_IN)
        room.capacity = max(room.capacity, bidding.MIN_SEATS + 1)
    elif len(seats) - len(bots) >= bidding.MIN_SEATS:
        for bot in bots:
            unseat(room, bot, now)


def _without_idlers(room: Room, seated: list[Seat], lot: Lot, now: datetime) -> list[Seat]:
    """Unseat whoever has let too many lots pass, and say who is left."""
    for seat in (seat for seat in seated if seat.dealt_in and not seat.strategy):
        idle_rounds = 0 if seat.acted_phase >= lot.first_phase else seat.idle_rounds + 1
        if idle_rounds != seat.idle_rounds:
            Seat.objects.filter(pk=seat.pk).update(idle_rounds=idle_rounds)
        if idle_rounds >= bidding.IDLE_LOTS_ALLOWED:
            unseat(room, seat, now)
    return [seat for seat in seated if seat.seated]


def stop_departed_bots(room: Room) -> None:
    """A bot that its host has removed passes for the rest of the lot, like anyone who leaves."""
    if (current := states.current_in(room)) and (play := current.play).bots:
        staying = {seat.player_id for seat in phases.in_play(room)}
        bots = {seat: strategy for seat, strategy in play.bots.items() if play.lineup[seat] in staying}
        if bots != play.bots:
            states.put(room, replace(play, bots=bots))


def _open_street(game: Game[LotInPlay], room: Room, play: Play[LotInPlay], now: datetime) -> None:
    phases.open_for_actions(room, now)
    states.put(room, states.with_bots_moves(game, play))


def close_street(game: Game[LotInPlay], room: Room, now: datetime) -> None:
    play: Play[LotInPlay] = states.play_in(room)
    auction = game.rules.close_turn(play.state.auction)
    closed = replace(play, state=replace(play.state, auction=auction))
    if room.stage == Stage.OPEN and play.state.auction.street == 1 and _has_too_few_players(room, play, now):
        _drop(room, play.round, now)
    elif mode_of(room).hold(room, now, is_last=auction.result is not None):
        return
    elif not auction.result:
        _open_street(game, room, closed, now)
    elif series.must_wait(lot := room.lots.get(pk=auction.id)):
        Lot.objects.filter(pk=lot.pk, closed_at=None).update(closed_at=now)
        phases.lock(room, now + SERIES_CHECK)
    else:
        scoring.reveal(room, lot, closed, now)
        states.put(room, replace(closed, notices=dealing.notices(lot)))
        phases.open_review(room, now, bidding.REVEAL_SECONDS + bidding.COOLDOWN_SECONDS)


def clear_table(room: Room) -> None:
    """A lot that was never revealed leaves no record, and its cards and bids stay sealed for good."""
    room.lots.filter(revealed_at=None).delete()
    states.put(room, None)


def _has_too_few_players(room: Room, play: Play[LotInPlay], now: datetime) -> bool:
    auction = play.state.auction
    if not bidding.is_dropped(auction, stayed=()):
        return False  # The bids alone are enough, which saves a few queries.
    stayed = {seat.player_id for seat in presence.with_pages(room, now) if seat.dealt_in}
    return bidding.is_dropped(auction, {seat for seat, pk in enumerate(play.lineup) if pk in stayed})


def _drop(room: Room, number: int, now: datetime) -> None:
    clear_table(room)
    carries_on = can_deal(room.here()) or not mode_of(room).waits_for_players
    phases.interrupt(room, now, DROPPED.format(number=number), DROPPED_SECONDS if carries_on else None)
