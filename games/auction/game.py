"""Plugs the Auction into rooms."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal

from games.auction import curated, flow, lots, screen
from games.auction.estimates import Lesson, TypedEstimate, give_estimate, lesson_view, with_lesson
from games.auction.models import Lot
from games.rooms import phases, presence
from games.rooms.commands import MayLockIn
from games.rooms.game import Game, Loaded
from games.rooms.models import Room, Seat, Stage
from games.rooms.modes import mode_of
from games.rules.auction import bidding
from games.rules.auction.bidding import Auction, PlaceBid
from games.rules.auction.view import AuctionView, view
from games.rules.money import dollars, parse_dollars
from games.rules.refusal import Refusal
from games.rules.room import RatingView, RoomView
from leaderboards.models import PUBLIC_POOLS
from leaderboards.ratings.reading import beside_names


@dataclass(frozen=True, slots=True)
class TypedBid(MayLockIn):
    """The bid form, in dollars as a person typed them. A bid above the range's top must be `confirmed`.

    A `text` of None leaves the standing bid as it is, and an empty `estimate` leaves the estimate.
    """

    text: str | None
    confirmed: bool = False
    estimate: str = ""
    type: Literal["typed_bid"] = "typed_bid"


@dataclass(frozen=True, slots=True)
class HoldReveal:
    """Someone who plays alone is off to read their review, so the next lot should wait for them."""

    type: Literal["hold_reveal"] = "hold_reveal"


Command = PlaceBid | TypedBid | TypedEstimate | HoldReveal


class AuctionGame(Game[Auction | Lesson]):
    key = "auction"
    title = "The Auction"
    tagline = "Seven market positions, and you can see one. Outbid the table without overpaying."
    position = 1
    min_seats = bidding.MIN_SEATS
    max_seats = bidding.MAX_SEATS
    clock_seconds = bidding.STREET_SECONDS
    commands = (PlaceBid, TypedBid, TypedEstimate, HoldReveal)
    has_rounds = True
    is_rated = True
    champion = ("master", "Master")
    guest_bots = flow.BOTS | dict([champion])

    def set_up(self, room: Room, now: datetime) -> None:
        phases.wait(room, now)

    def seats_changed(self, room: Room, now: datetime) -> None:
        curated.note_latest_seen(room)
        if room.stage == Stage.WAITING:
            flow.deal_when_able(room, now)

    def start(self, room: Room, now: datetime) -> None:
        if not flow.can_deal(presence.with_pages(room, now)):
            raise Refusal("not_enough_players", "An auction needs two. Invite a friend, or add a bot.")
        flow.deal_next(room, now)

    def act(self, room: Room, seat: Seat, command: Command, now: datetime) -> None:
        if isinstance(command, HoldReveal):
            _hold_reveal(room, now)
            return
        if room.stage != Stage.OPEN or not (lot := lots.on_the_table(room)):
            raise Refusal("not_open", "No street is open for bids.")
        number = lots.cached_lineup(room, lot.pk).index(seat.player_id)
        if isinstance(command, TypedEstimate):
            give_estimate(room, lot, number, command)
        elif isinstance(command, TypedBid):
            _take_form(room, lot, number, command, now)
        else:
            lots.place_bid(lot, number, command.amount, now)

    def step(self, room: Room, now: datetime) -> None:
        if room.stage in (Stage.OPEN, Stage.LOCKED):
            flow.close_street(room, now)
        else:
            flow.deal_next(room, now)

    def close(self, room: Room, now: datetime) -> None:
        """A lot that was never revealed has no result, and its bids stay sealed for good."""
        Lot.objects.filter(room=room, revealed_at=None).delete()

    def load(self, room: Room) -> Loaded[Auction | Lesson] | None:
        lot = lots.on_the_table(room)
        if lot is None:
            return None
        state = with_lesson(room, lot, lots.restore(lot))
        return Loaded(state, lots.cached_lineup(room, lot.pk), lot.number, _notices(room, lot))

    def view(self, state: Auction | Lesson, seat: int | None) -> AuctionView:
        return lesson_view(state, seat) if isinstance(state, Lesson) else view(state, seat)

    def watched(self, code: str, player_id: int) -> None:
        curated.note_watcher(code, player_id)

    def ratings(self, room: Room, player_ids: Collection[int]) -> Mapping[int, RatingView]:
        if mode_of(room).pool(room) not in PUBLIC_POOLS:
            return {}
        revealed = lots.on_the_table(room) if room.stage == Stage.REVIEW else None
        return beside_names(player_ids, revealed.pk if revealed else None)

    def screen(self, view: RoomView[Any]) -> dict[str, Any]:
        return screen.context(view)


def _hold_reveal(room: Room, now: datetime) -> None:
    """Holds the clock as a first game's hints do. Dealing the next lot releases it."""
    if room.stage != Stage.REVIEW or not mode_of(room).is_solo:
        raise Refusal("not_held", "Only the reveal of a practice game can wait.")
    if room.closes_at and not room.hinted:
        room.hinted = True
        phases.move_clock(room, now + phases.HELD_CLOCK - room.closes_at)


def _take_form(room: Room, lot: Lot, seat: int, form: TypedBid, now: datetime) -> None:
    if form.estimate:
        try:
            give_estimate(room, lot, seat, TypedEstimate(form.estimate))
        except Refusal as refusal:
            # The page points at the box that is wrong.
            raise Refusal("bad_estimate", refusal.message) from None
    if form.text is not None:
        lots.place_bid(lot, seat, _typed_amount(form.text, lot, is_confirmed=form.confirmed), now)


def _typed_amount(text: str, lot: Lot, *, is_confirmed: bool) -> int:
    amount = parse_dollars(text)
    bidding.check_amount(amount)
    if amount > lot.high and not is_confirmed:
        raise Refusal(
            "confirm_bid",
            f"{dollars(amount)} is more than this lot can be worth ({dollars(lot.high)} at most).",
        )
    return amount


def _notices(room: Room, lot: Lot) -> tuple[str, ...]:
    if lot.score_note:
        return (lot.score_note,)
    if lot.curated_id:
        return ("A lot put together by our staff.",)
    if room.options.get("curated"):
        return ("No curated lot is new to everyone here, so this one was freshly made.",)
    return ()
