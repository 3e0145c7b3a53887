"""The Auction as a game: one lot, with a street for each turn."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from uuid import UUID

from games.rules.auction import record
from games.rules.auction.bidding import MAX_SEATS, MIN_SEATS, Auction, PlaceBid, close_street, place_bid
from games.rules.auction.lot import fingerprint
from games.rules.auction.making import Quote, make_lot
from games.rules.auction.view import AuctionView, view
from games.rules.game import DealtGame, Rules
from games.rules.records import Record

# Markets by category.
Catalogue = Mapping[str, Sequence[Quote]]


def deal_lot(catalogue: Catalogue, seats: int, rng: Random) -> Auction:
    category = rng.choice(sorted(catalogue))
    lot = make_lot(category, catalogue[category], rng)
    lot_id, salt = str(UUID(bytes=rng.randbytes(16), version=4)), rng.randbytes(32).hex()
    return Auction(lot_id, salt, fingerprint(lot_id, salt, lot), lot, seats)


class AuctionRules(Rules[Auction]):
    """There is no deck: the state holds the whole lot, and each view shows only a part of it."""

    commands = (PlaceBid,)
    seats = range(MIN_SEATS, MAX_SEATS + 1)

    def __init__(self, catalogue: Callable[[], Catalogue]) -> None:
        self._catalogue = catalogue

    def deal(self, players: int, rng: Random) -> DealtGame[Auction]:
        return DealtGame(deal_lot(self._catalogue(), players, rng))

    def view(self, state: Auction, seat: int | None) -> AuctionView:
        return view(state, seat)

    def apply(self, state: Auction, seat: int, command: PlaceBid) -> Auction:
        return place_bid(state, seat, command.amount)

    def close_turn(self, state: Auction) -> Auction:
        return close_street(state)

    def is_over(self, state: Auction) -> bool:
        return state.result is not None

    def scores(self, state: Auction) -> list[int]:
        profits = [0] * state.seats
        if state.result and state.result.winner is not None:
            profits[state.result.winner] = state.result.profit
        return profits

    def winners(self, state: Auction) -> list[int]:
        """Whoever bought the lot, even at a loss."""
        return [state.result.winner] if state.result and state.result.winner is not None else []

    def record(self, state: Auction, names: Sequence[str], secret: str) -> Record:
        return record.build(state, names)
