"""The Auction's four bots, weakest first."""

from collections.abc import Callable

from games.bots.dice import secret_roll
from games.bots.master import master
from games.bots.rivals import if_it_wins, read_rivals
from games.bots.valuation import believe
from games.rules.auction.bidding import LAST_STREET, MAX_BID, PlaceBid
from games.rules.auction.lot import LOT_SIZE
from games.rules.auction.view import AuctionView
from games.rules.money import Cents

Strategy = Callable[[AuctionView], list[PlaceBid]]

NOVICE_SHARE = {1: 0.8, 2: 0.89, 3: 0.98}
STEADY_SHARE = {1: 0.77, 2: 0.85, 3: 0.9}
# Just enough that a rival who clears the early win's gap has paid more than the lot is worth.
GUARD_SHARE = {1: 0.74, 2: 0.85}
RIVER_SHARES = (0.86, 0.9, 0.93, 0.97)
# By seats. A lone rival could talk it down with low bids and then take the River; a crowd hardly can.
LOWEST_LEAN = {2: -0.2, 3: -0.8, 4: -1.3}


def novice(view: AuctionView) -> list[PlaceBid]:
    """Starts from the middle of the range, half heeds the cards, and gets keener as the lot goes on."""
    midpoint = (view.low + view.high) / 2
    hunch = midpoint + sum([card.value - midpoint / LOT_SIZE for card in view.seen]) / 3
    return _bid(view, hunch * NOVICE_SHARE[view.street], wobble=0.12, step=10_00)


def steady(view: AuctionView) -> list[PlaceBid]:
    """Values its cards correctly and keeps a fixed margin, but takes no notice of its rivals."""
    return _bid(view, believe(view).mean() * STEADY_SHARE[view.street], wobble=0.06, step=5_00)


def sharp(view: AuctionView) -> list[PlaceBid]:
    """Reads rivals' bids as well as its cards, blocks cheap early wins, and prices in the winner's curse."""
    belief = believe(view)
    rivals = read_rivals(view, belief, LOWEST_LEAN[view.seats])
    estimate = belief.mean(sum([rival.card_surplus for rival in rivals]))
    if view.street < LAST_STREET:
        return _bid(view, estimate * GUARD_SHARE[view.street], wobble=0.03, step=1_00)

    def expected_profit(amount: float) -> float:
        chance, surplus = if_it_wins(rivals, view.street, amount)
        return chance * (belief.mean(surplus) - amount)

    best = max([estimate * share for share in RIVER_SHARES], key=expected_profit)
    return _bid(view, best, wobble=0.01, step=1_00)


def _bid(view: AuctionView, aim: float, *, wobble: float, step: Cents) -> list[PlaceBid]:
    """A round bid near `aim`, never above the range."""
    amount = aim * (1 + wobble * (2 * (secret_roll(view) / 255) - 1))
    # A curated lot may be worth only a few dollars, too little for round figures.
    step = step if amount >= 5 * step else 1
    return [PlaceBid(max(0, min(step * round(amount / step), view.high, MAX_BID)))]


STRATEGIES: dict[str, Strategy] = {"novice": novice, "steady": steady, "sharp": sharp, "master": master}
