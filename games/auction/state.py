"""A lot on the table, and the moves that a page can make on it. Pure.

A group's round can ask each player's estimate, or show them the coach's. An estimate is sealed like a bid,
and reaches the debrief at the reveal. It has no part in the rules or the record.
"""

from dataclasses import astuple, dataclass, fields, replace
from typing import Literal, NamedTuple

from games.coach.auction_review import estimate
from games.rooms.commands import MayLockIn
from games.rules.auction import bidding
from games.rules.auction.bidding import Auction
from games.rules.auction.view import AuctionView
from games.rules.money import Cents, dollars, parse_dollars
from games.rules.refusal import Refusal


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
class TypedEstimate:
    """What a player thinks the lot is worth on this street, in dollars, as they typed it."""

    text: str
    type: Literal["typed_estimate"] = "typed_estimate"


class GivenEstimate(NamedTuple):
    street: int
    seat: int
    amount: Cents


@dataclass(frozen=True, slots=True)
class LotInPlay:
    """`estimates` is None at a table that asks for none."""

    auction: Auction
    estimates: tuple[GivenEstimate, ...] | None = None
    shows_coach: bool = False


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


def with_lesson(seen: AuctionView, lot: LotInPlay, seat: int | None) -> AuctionView:
    if seat is None or (lot.estimates is None and not lot.shows_coach):
        return seen
    given = {(each.street, each.seat): each.amount for each in lot.estimates or ()}
    return LessonView(
        **{field.name: getattr(seen, field.name) for field in fields(seen)},
        asks_estimate=lot.estimates is not None,
        my_estimate=given.get((lot.auction.street, seat)),
        coach=_coachs_estimate(seen) if lot.shows_coach and not seen.result else None,
    )


def _coachs_estimate(seen: AuctionView) -> CoachsEstimate:
    """From the seat's own view, so it tells nothing that the player couldn't work out. In whole dollars."""
    return CoachsEstimate(*(100 * round(figure / 100) for figure in astuple(estimate(seen))))


def give_estimate(lot: LotInPlay, seat: int, text: str) -> LotInPlay:
    if lot.estimates is None:
        raise Refusal("unknown_command", "This table doesn't ask for estimates.")
    low, high, street = lot.auction.lot.low, lot.auction.lot.high, lot.auction.street
    in_range = f"The lot is worth between {dollars(low)} and {dollars(high)}. Estimate within that."
    if text.lstrip("$ ").startswith(("-", "−", "–", "(")):
        raise Refusal("bad_amount", in_range)
    amount = parse_dollars(text)
    if not low <= amount <= high:
        raise Refusal("bad_amount", in_range)
    others = [each for each in lot.estimates if (each.street, each.seat) != (street, seat)]
    return replace(lot, estimates=(*others, GivenEstimate(street, seat, amount)))


def typed_amount(text: str, high: Cents, *, is_confirmed: bool) -> Cents:
    amount = parse_dollars(text)
    bidding.check_amount(amount)
    if amount > high and not is_confirmed:
        raise Refusal(
            "confirm_bid", f"{dollars(amount)} is more than this lot can be worth ({dollars(high)} at most)."
        )
    return amount
