"""One seat's finished lot in a sentence, and how much of its result was luck. In cents.

Nothing here judges a bid. The verdict and the skill are read off the grades, so they always agree.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from games.bots.auction_grader import bid_made, grade_lot
from games.bots.valuation import believe
from games.coach.grades import Assessment, Decision
from games.rules.auction.bidding import Auction
from games.rules.auction.scores import gift, result_of
from games.rules.auction.view import AuctionView, view_on
from games.rules.money import Cents

INTERVAL = 0.8

Verdict = Literal[
    # The seat won, with a bid graded best.
    "earned", "unlucky", "full_price",
    # It won with a bid that was too high: above the lot's worth, with a profit or a loss, or else under it.
    "lucky", "overpaid", "won_high",
    # It won with a bid that was too low.
    "won_low",
    # It did not win, and its bid was best, too low or too high.
    "let_go", "missed", "escaped",
    # Its last bid was sound, but an earlier one was not.
    "erred_earlier",
]  # fmt: skip


@dataclass(frozen=True, slots=True)
class Estimate:
    """A lot's worth and its 80% interval, from the cards seen alone, since a bid may be a bluff."""

    mean: Cents
    low: Cents
    high: Cents


@dataclass(frozen=True, slots=True)
class StreetReview:
    """`worth_if_won` is the grade's own figure, and a pass has none. `rank` is 1 for the top bid."""

    street: int
    estimate: Estimate
    bid: Cents
    worth_if_won: Cents | None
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
class LotReview:
    """`profit` is exactly `skill + luck.total`, and all are 0 for a seat that didn't win."""

    streets: tuple[StreetReview, ...]
    last: Decision
    costliest: Decision
    won: bool
    profit: Cents
    skill: Cents
    luck: Luck
    verdict: Verdict


def estimate(seen: AuctionView) -> Estimate:
    belief = believe(seen)
    low, high = belief.quantile((1 - INTERVAL) / 2), belief.quantile((1 + INTERVAL) / 2)
    return Estimate(round(belief.mean()), round(low), round(high))


def assess(auction: Auction, seat: int) -> Assessment:
    """A winner's skill is what the last grade says that the lot was worth, less the price and any gift."""
    decisions, result = grade_lot(auction, seat), result_of(auction)
    worth = decisions[-1].worth_if_won
    if result.winner != seat or worth is None:
        return Assessment(decisions, skill=0)
    given = gift(auction, worth)
    return Assessment(decisions, worth - result.price - given, given)


def review(auction: Auction, seat: int, stored: Assessment | None = None) -> LotReview:
    """Pass the seat's `stored` grades, if it has any, to describe those and not grade the lot again."""
    assessed = stored or assess(auction, seat)
    decisions, result = assessed.decisions, result_of(auction)
    streets = tuple(
        _review_street(auction, seat, street, decision) for street, decision in enumerate(decisions, start=1)
    )
    last, costliest = decisions[-1], max(decisions, key=lambda decision: decision.cost)
    if result.winner != seat:
        return LotReview(streets, last, costliest, False, 0, 0, Luck(), _verdict_on_losing(decisions))
    edge = assessed.skill + assessed.gift
    luck = _split_luck(auction, seat, result.price + edge, assessed.gift)
    verdict = _verdict_on_winning(decisions, edge, result.profit)
    return LotReview(streets, last, costliest, True, result.profit, assessed.skill, luck, verdict)


def _review_street(auction: Auction, seat: int, street: int, decision: Decision) -> StreetReview:
    mine = bid_made(auction, seat, street)
    others = [bid.amount for bid in auction.closed[street - 1] if bid.seat != seat]
    return StreetReview(
        street=street,
        estimate=estimate(view_on(auction, seat, street)),
        bid=mine,
        worth_if_won=decision.worth_if_won,
        rank=1 + sum(other > mine for other in others),
        best_rival_bid=max(others, default=0),
    )


def _verdict_on_losing(decisions: Sequence[Decision]) -> Verdict:
    if _erred_earlier(decisions):
        return "erred_earlier"
    if decisions[-1].grade == "best":
        return "let_go"
    return "missed" if _was_too_low(decisions[-1]) else "escaped"


def _verdict_on_winning(decisions: Sequence[Decision], edge: Cents, profit: Cents) -> Verdict:
    if _erred_earlier(decisions):
        return "erred_earlier"
    if decisions[-1].grade == "best":
        return "full_price" if edge < 0 else "earned" if profit >= 0 else "unlucky"
    if _was_too_low(decisions[-1]):
        return "won_low"
    return "won_high" if edge >= 0 else "lucky" if profit >= 0 else "overpaid"


def _erred_earlier(decisions: Sequence[Decision]) -> bool:
    return decisions[-1].is_sound and not all(decision.is_sound for decision in decisions)


def _was_too_low(decision: Decision) -> bool:
    assert decision.curve
    return decision.curve.chosen[0] < decision.curve.best[0]


def _split_luck(auction: Auction, seat: int, worth: Cents, given: Cents) -> Luck:
    """Each unseen card's value less its expected value. Those expectations add up to the lot's `worth`."""
    seen, value = view_on(auction, seat, auction.street), result_of(auction).true_value
    unseen = [
        (card.role, position.value)
        for card, position in zip(seen.cards, auction.lot.positions, strict=True)
        if card.position is None
    ]
    on_the_cards = believe(seen).mean()
    typical = (on_the_cards - sum(position.value for position in seen.seen)) / len(unseen)
    # Whatever the bidding told, beyond the cards seen, it told about the rivals' cards.
    told = worth - on_the_cards
    rivals = round(sum(each - typical for role, each in unseen if role == "private") - told)
    shared = round(sum(each - typical for role, each in unseen if role in ("flip", "river")))
    return Luck(rivals, shared, burn=value - worth - rivals - shared, gift=given)
