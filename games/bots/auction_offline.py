"""Lots played by strategies with no server."""

from collections.abc import Mapping, Sequence
from functools import lru_cache, partial
from random import Random
from uuid import UUID

from games.bots.auction import Strategy
from games.bots.margin import rated_margins
from games.bots.offline import Fault, Played, take_turn
from games.bots.tournament import Play
from games.rules.auction import record
from games.rules.auction.bidding import Auction, PlaceBid, close_street, place_bid
from games.rules.auction.lot import fingerprint
from games.rules.auction.making import Quote, make_lot
from games.rules.auction.view import view

SEED_BITS = 128

Catalogue = Mapping[str, Sequence[Quote]]


def deal(catalogue: Catalogue, seats: int, rng: Random) -> Auction:
    category = rng.choice(sorted(catalogue))
    lot = make_lot(category, catalogue[category], rng)
    lot_id, salt = str(UUID(bytes=rng.randbytes(16), version=4)), rng.randbytes(32).hex()
    return Auction(lot_id, salt, fingerprint(lot_id, salt, lot), lot, seats)


def bid_out(auction: Auction, strategies: Sequence[Strategy], faults: list[Fault]) -> Auction:
    """Seats bid in order, so the lowest seat takes a tie."""
    while not auction.result:
        for seat, strategy in enumerate(strategies):
            seen = view(auction, seat)
            auction = take_turn(
                auction, seat, strategy, seen, allowed=(PlaceBid,), apply=apply_bid, faults=faults
            )
        auction = close_street(auction)
    return auction


def profits(auction: Auction) -> tuple[int, ...]:
    """Each seat's profit, which is 0 for all but the winner, and for all until the lot is won."""
    result = auction.result
    return tuple(result.profit if result and seat == result.winner else 0 for seat in range(auction.seats))


def player(catalogue: Catalogue) -> Play:
    """`play(strategies, names, rng)` for lots made from this catalogue."""

    # A tournament plays each deal several times running, and need make its lot only once.
    @lru_cache(maxsize=1)
    def dealt(seats: int, seed: int) -> Auction:
        return deal(catalogue, seats, Random(seed))

    def play(strategies: Sequence[Strategy], names: Sequence[str], rng: Random) -> Played:
        faults: list[Fault] = []
        auction = bid_out(dealt(len(strategies), rng.getrandbits(SEED_BITS)), strategies, faults)
        assert auction.result
        winner = auction.result.winner
        return Played(
            scores=profits(auction),
            winners=() if winner is None else (winner,),
            void=False,
            faults=tuple(faults),
            record=partial(record.build, auction, names),
            skills=partial(rated_margins, auction),
        )

    return play


def apply_bid(auction: Auction, seat: int, command: PlaceBid) -> Auction:
    return place_bid(auction, seat, command.amount)
