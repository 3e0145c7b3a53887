"""Arranges a view of a lot for the templates. The replay uses the same pieces."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from typing import Any

from games.auction.state import LessonView
from games.charts.lines import Line, line_chart
from games.charts.scale import Mark, Scale, Span
from games.rooms.modes import mode_of
from games.rooms.web.jinja import macro
from games.rooms.web.labels import initials, labelled
from games.rules.auction.bidding import EARLY_WIN_GAP, LAST_STREET, STREET_NAMES, Bid
from games.rules.auction.lot import Position
from games.rules.auction.view import AuctionView, Card
from games.rules.money import brief, dollars
from games.rules.room import RoomView

# Markers closer than this, in percent of the bar, would cover each other.
MARKER_WIDTH = 5.5
# Practice stops for a summary after this many lots.
LOTS_IN_A_SET = 5

# By seat, its bid on each street that has closed.
Amounts = tuple[tuple[int, ...], ...]


@dataclass(frozen=True, slots=True)
class ShownCard:
    index: int
    role: str
    label: str
    holder: int | None
    position: Position | None
    credit: str
    # Turned by the reveal, rather than seen during the bidding.
    is_new: bool


@dataclass(frozen=True, slots=True)
class Marker:
    seat: int
    initial: str
    x: str
    y: int
    title: str


@dataclass(frozen=True, slots=True)
class RangeBar:
    low: str
    high: str
    width: str
    markers: list[Marker]
    mine: str | None


@dataclass(frozen=True, slots=True)
class Felt:
    """A lot during the bidding."""

    bar: RangeBar
    up_front: list[ShownCard]
    out_of_sight: list[ShownCard]
    seen_count: int
    seen_value: int
    initials: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Race:
    """The bar along which the cards' running total moves toward the price to beat."""

    across: Scale
    lot_range: Span
    price: Mark | None


@dataclass(frozen=True, slots=True)
class Verdict:
    """A lot once it is revealed."""

    cards: list[ShownCard]
    winner: str | None
    is_early: bool
    race: Race


def context(room: RoomView[AuctionView]) -> dict[str, Any]:
    if room.table is None:
        return {}
    shown = lot_context(room.table, [labelled(player) for player in room.players])
    is_endless_practice = mode_of(room).is_solo and room.can_act and not room.last_round
    return {
        **shown,
        "bidders": list(zip(room.players, shown["bids"], strict=True)),
        "ends_five_lots": is_endless_practice and bool(room.table.result) and room.round % LOTS_IN_A_SET == 0,
    }


def lesson(lot: AuctionView) -> LessonView | None:
    return lot if isinstance(lot, LessonView) else None


def street_context(lot: AuctionView) -> dict[str, Any]:
    gap = EARLY_WIN_GAP.get(lot.street)
    return {
        "street_name": STREET_NAMES[lot.street],
        "gap": f"{float(gap):g}" if gap else None,
        "last_bid": _amount(lot.streets[-1], lot.seat) if lot.seat is not None and lot.streets else None,
    }


def my_place(lot: AuctionView) -> str | None:
    """Where my bid goes on the range bar."""
    return _across(lot).percent(lot.my_bid) if lot.my_bid else None


def lot_context(lot: AuctionView, names: Sequence[str]) -> dict[str, Any]:
    cards = [_shown(lot, index, card, names) for index, card in enumerate(lot.cards)]
    bids = tuple(tuple(_amount(street, seat) for street in lot.streets) for seat in range(lot.seats))
    shown = {**street_context(lot), "street_names": STREET_NAMES.items(), "bids": bids}
    if lot.result is None:
        return {**shown, "felt": _felt(lot, cards, names, bids)}
    winner = None if lot.result.winner is None else names[lot.result.winner]
    verdict = Verdict(cards, winner, is_early=lot.result.street < LAST_STREET, race=_race(lot))
    return {**shown, "verdict": verdict, "chart": _bid_chart(lot.result.true_value, tuple(names), bids)}


def _race(lot: AuctionView) -> Race:
    """The scale ignores the true value, which it would give away. A wild price is marked at its end."""
    assert lot.result
    price, span = lot.result.price, max(lot.high - lot.low, 1)
    across = Scale.over([0, lot.low - span / 10, lot.high + span / 10, min(price * 1.05, lot.high + span)])
    # The label is long, so it always reaches toward the middle.
    mark = Mark(across.percent(price), dollars(price), "start" if across.place(price) < 50 else "end")
    return Race(across, across.span(lot.low, lot.high), None if lot.result.winner is None else mark)


def _amount(street: Sequence[Bid], seat: int) -> int:
    return next((bid.amount for bid in street if bid.seat == seat), 0)


def _felt(lot: AuctionView, cards: list[ShownCard], names: Sequence[str], bids: Amounts) -> Felt:
    up_front: list[ShownCard] = []
    out_of_sight: list[ShownCard] = []
    for card in cards:
        (up_front if card.position or card.role in ("flip", "river") else out_of_sight).append(card)
    seen = lot.seen
    seen_value = sum(position.value for position in seen)
    return Felt(_range_bar(lot, names, bids), up_front, out_of_sight, len(seen), seen_value, initials(names))


def _shown(lot: AuctionView, index: int, card: Card, names: Sequence[str]) -> ShownCard:
    is_mine = card.holder is not None and card.holder == lot.seat
    was_seen = (
        is_mine or (card.role == "flip" and lot.street >= 2) or (card.role == "river" and lot.street >= 3)
    )
    label = "Yours" if is_mine else card.role.capitalize() if card.holder is None else names[card.holder]
    credit = _credit(card.position) if card.position else ""
    return ShownCard(index, card.role, label, card.holder, card.position, credit, is_new=not was_seen)


def _credit(position: Position) -> str:
    if position.source == "Sample":
        return "Sample market"
    day = date.fromisoformat(position.as_of) if position.as_of else None
    return " · ".join(filter(None, [position.source, f"{day.day} {day:%b %Y}" if day else ""]))


def _across(lot: AuctionView) -> Scale:
    span = max(lot.high - lot.low, 1)
    return Scale.over([lot.low - span * 0.4, lot.high + span * 0.2], inset=2)


def _range_bar(lot: AuctionView, names: Sequence[str], bids: Amounts) -> RangeBar:
    across = _across(lot)
    marks = initials(names)
    markers: list[Marker] = []
    lane, previous = 0, -MARKER_WIDTH
    for amount, seat in sorted(
        (amounts[-1], seat) for seat, amounts in enumerate(bids) if amounts and amounts[-1]
    ):
        lane = lane + 1 if across.place_inside(amount) - previous < MARKER_WIDTH else 0
        previous = across.place_inside(amount)
        title = f"{names[seat]} bid {dollars(amount)}"
        markers.append(Marker(seat, marks[seat], across.percent(amount), (20, 8, 32, 20)[lane], title))
    return RangeBar(
        low=across.percent(lot.low),
        high=across.percent(lot.high),
        width=across.span(lot.low, lot.high).width,
        markers=markers,
        mine=my_place(lot),
    )


@lru_cache(maxsize=256)
def _bid_chart(value: int, names: tuple[str, ...], bids: Amounts) -> str:
    """It is the same for the whole table."""
    chart = line_chart(
        "Each player's bids, street by street, against the true value",
        labels=list(STREET_NAMES.values()),
        lines=[
            Line(name, amounts, seat) for seat, (name, amounts) in enumerate(zip(names, bids, strict=True))
        ],
        say=lambda cents: brief(round(cents)),
        reference=(f"True value {dollars(value)}", value),
    )
    return macro("charts/lines.jinja#line_chart")(chart)
