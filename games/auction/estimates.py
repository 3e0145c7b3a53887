"""What a group's round can add to a lot: asking each player's estimate, or showing the coach's.

A room's `options` turn these on with `estimates` and `coach`. An estimate is sealed like a bid, and only a
revealed lot's estimates reach the debrief. It has no part in the rules or the record.
"""

from collections.abc import Mapping
from dataclasses import astuple, dataclass, fields
from typing import Literal

from games.auction.models import Estimate, Lot
from games.coach.auction_review import estimate
from games.rooms.models import Room
from games.rules.auction.bidding import Auction
from games.rules.auction.view import AuctionView, view
from games.rules.money import Cents, dollars, parse_dollars
from games.rules.refusal import Refusal


@dataclass(frozen=True, slots=True)
class TypedEstimate:
    """What a player thinks the lot is worth on this street, in dollars, as they typed it."""

    text: str
    type: Literal["typed_estimate"] = "typed_estimate"


@dataclass(frozen=True, slots=True)
class Lesson:
    """A lot in such a room. `estimates` holds the latest street's, by seat, or is None if none are asked."""

    auction: Auction
    estimates: Mapping[int, Cents] | None
    shows_coach: bool


@dataclass(frozen=True, slots=True)
class CoachsEstimate:
    mean: Cents
    low: Cents
    high: Cents


@dataclass(frozen=True, slots=True)
class LessonView(AuctionView):
    asks_estimate: bool = False
    my_estimate: Cents | None = None
    coach: CoachsEstimate | None = None


def with_lesson(room: Room, lot: Lot, auction: Auction) -> Auction | Lesson:
    asks, shows_coach = room.options.get("estimates"), bool(room.options.get("coach"))
    if not (asks or shows_coach):
        return auction
    given = Estimate.objects.filter(lot=lot.pk, street=lot.street).values_list("seat", "amount")
    return Lesson(auction, dict(given) if asks else None, shows_coach)


def lesson_view(lesson: Lesson, seat: int | None) -> AuctionView:
    seen = view(lesson.auction, seat)
    if seat is None:
        return seen
    return LessonView(
        **{field.name: getattr(seen, field.name) for field in fields(seen)},
        asks_estimate=lesson.estimates is not None,
        my_estimate=(lesson.estimates or {}).get(seat),
        coach=_coachs_estimate(seen) if lesson.shows_coach and not seen.result else None,
    )


def _coachs_estimate(seen: AuctionView) -> CoachsEstimate:
    """From the seat's own view, so it tells nothing that the player couldn't work out. In whole dollars."""
    return CoachsEstimate(*(100 * round(figure / 100) for figure in astuple(estimate(seen))))


def give_estimate(room: Room, lot: Lot, seat: int, command: TypedEstimate) -> None:
    if not room.options.get("estimates"):
        raise Refusal("unknown_command", "This table doesn't ask for estimates.")
    in_range = f"The lot is worth between {dollars(lot.low)} and {dollars(lot.high)}. Estimate within that."
    if command.text.lstrip("$ ").startswith(("-", "−", "–", "(")):
        raise Refusal("bad_amount", in_range)
    amount = parse_dollars(command.text)
    if not lot.low <= amount <= lot.high:
        raise Refusal("bad_amount", in_range)
    Estimate.objects.update_or_create(
        lot_id=lot.pk, street=lot.street, seat=seat, defaults={"amount": amount}
    )
