"""What one seat could have known about a finished lot, and how much of its result was luck. In cents."""

from dataclasses import dataclass, replace
from typing import Literal

from games.bots.auction_grader import grade_lot
from games.bots.rivals import if_it_wins, read_rivals
from games.bots.valuation import believe
from games.coach.assumed_rivals import find_masters
from games.coach.forecast import RiverForecast
from games.coach.grades import Assessment
from games.rules.auction.bidding import LAST_STREET, Auction, Result
from games.rules.auction.scores import gift
from games.rules.auction.view import AuctionView, view_on
from games.rules.money import Cents

INTERVAL = 0.8
# A bid within this share of the range's width of the lot's worth is neither cheap nor dear.
FAIR_MARGIN = 0.05

Standing = Literal["passed", "under", "fair", "over"]
Verdict = Literal["earned", "unlucky", "lucky", "overpaid", "let_go", "missed"]


@dataclass(frozen=True, slots=True)
class StreetReview:
    """`estimate` and its 80% interval (`low`, `high`) rest on the cards seen, since a bid may be a bluff.

    `worth_if_won` also reads rivals' earlier bids, and supposes that this bid beats them. A pass has none.
    `standing` compares the bid with that worth, and `rank` (1 is top) with the rivals' bids.
    """

    street: int
    estimate: Cents
    low: Cents
    high: Cents
    bid: Cents
    worth_if_won: Cents | None
    standing: Standing
    rank: int
    best_rival_bid: Cents


@dataclass(frozen=True, slots=True)
class Luck:
    """The part of a profit that was out of the winner's hands.

    The first three are what each kind of unseen card added to the lot, beyond what was to be expected.
    `gift` is what the rivals handed over by hardly bidding.
    """

    rivals: Cents = 0
    shared: Cents = 0
    burn: Cents = 0
    gift: Cents = 0

    @property
    def cards(self) -> Cents:
        return self.rivals + self.shared + self.burn

    @property
    def total(self) -> Cents:
        return self.cards + self.gift


@dataclass(frozen=True, slots=True)
class Review:
    """`profit` is exactly `skill + luck.total`, and all are 0 for a seat that didn't win.

    A winner's verdict is `earned` (a sound price, and no loss), `unlucky` (a sound price, but unkind cards),
    `lucky` (overpaid, and the cards saved it) or `overpaid` (overpaid, and lost). Any other seat `missed` a
    lot that went for clearly less than it could tell it was worth, or was right to `let_go`.
    """

    streets: tuple[StreetReview, ...]
    won: bool
    profit: Cents
    skill: Cents
    luck: Luck
    verdict: Verdict


def review(auction: Auction, seat: int) -> Review:
    if (result := auction.result) is None:
        raise ValueError("A lot can't be reviewed until its bidding is over.")
    if not 0 <= seat < auction.seats:
        raise ValueError(f"This lot has no seat {seat}.")
    views = [view_on(auction, seat, street) for street in range(1, result.street + 1)]
    streets = tuple(_review_street(auction, seen) for seen in views)
    if result.winner != seat:
        missed = _standing(views[-1], result.price + 1, _worth(views[-1], result.price + 1)) == "under"
        return Review(streets, False, 0, 0, Luck(), "missed" if missed else "let_go")
    worth = _worth(views[-1], result.price)
    edge, given = worth - result.price, gift(auction, worth)
    luck = replace(_split_luck(auction, views[-1], result, result.profit - edge), gift=given)
    return Review(streets, True, result.profit, edge - given, luck, _verdict(edge, result.profit))


def assess(auction: Auction, seat: int) -> Assessment:
    coached = review(auction, seat)
    return Assessment(grade_lot(auction, seat), coached.skill, coached.luck.gift)


def _review_street(auction: Auction, seen: AuctionView) -> StreetReview:
    bids = auction.closed[seen.street - 1]
    mine = next((bid.amount for bid in bids if bid.seat == seen.seat), 0)
    others = [bid.amount for bid in bids if bid.seat != seen.seat]
    belief = believe(seen)
    worth = _worth(seen, mine)
    return StreetReview(
        street=seen.street,
        estimate=round(belief.mean()),
        low=round(belief.quantile((1 - INTERVAL) / 2)),
        high=round(belief.quantile((1 + INTERVAL) / 2)),
        bid=mine,
        worth_if_won=worth if mine else None,
        standing=_standing(seen, mine, worth),
        rank=1 + sum(other > mine for other in others),
        best_rival_bid=max(others, default=0),
    )


def _worth(seen: AuctionView, amount: Cents) -> Cents:
    if seen.street == LAST_STREET and (masters := find_masters(seen)):
        # Master's early bids say nothing of its card, so reading them as a plain rival's would mislead.
        return round(RiverForecast(seen, masters).outlook(amount).worth_if_won)
    belief = believe(seen)
    _, surplus = if_it_wins(read_rivals(seen, belief), seen.street, amount)
    return round(belief.mean(surplus))


def _standing(seen: AuctionView, amount: Cents, worth: Cents) -> Standing:
    if not amount:
        return "passed"
    if abs(amount - worth) <= FAIR_MARGIN * (seen.high - seen.low):
        return "fair"
    return "under" if amount < worth else "over"


def _split_luck(auction: Auction, seen: AuctionView, result: Result, luck: Cents) -> Luck:
    """Each unseen card's value less its expected value. Those expectations add up to the lot's worth."""
    belief = believe(seen)
    _, rivals_surplus = if_it_wins(read_rivals(seen, belief), seen.street, result.price)
    unseen = [
        (card.role, position.value)
        for card, position in zip(seen.cards, auction.lot.positions, strict=True)
        if card.position is None
    ]
    typical = (sum(value for _, value in unseen) - luck - rivals_surplus) / len(unseen)
    rivals = round(sum(value - typical for role, value in unseen if role == "private") - rivals_surplus)
    shared = round(sum(value - typical for role, value in unseen if role in ("flip", "river")))
    return Luck(rivals, shared, burn=luck - rivals - shared)


def _verdict(edge: Cents, profit: Cents) -> Verdict:
    if edge >= 0:
        return "earned" if profit >= 0 else "unlucky"
    return "lucky" if profit >= 0 else "overpaid"
