"""One game in progress, advanced a step at a time. A step is a street of the Auction or a Polyzoa window."""

from collections.abc import Sequence
from functools import cache
from random import Random
from typing import Any, Generic, Protocol

from games.bots import auction_offline, polyzoa_offline
from games.bots.margin import rated_margins
from games.bots.polyzoa_offline import Rules, State, turn_next_card
from games.bots.samples import sample_quotes
from games.bots.tournament import Strategy
from games.rules.auction import view as auction_views
from games.rules.auction.bidding import close_street
from games.rules.polyzoa.breakers import Limits
from games.rules.polyzoa.deck import only_wilds_left
from games.rules.polyzoa.table import STARTING_STACK

_catalogue = cache(sample_quotes)


class Match(Protocol):
    @property
    def ended(self) -> bool: ...

    def view(self, seat: int) -> Any: ...

    def step(self, commands: Sequence[Sequence[Any]]) -> None:
        """Apply each player's commands, in seat order, and close the street or the window."""

    def profit(self, seat: int) -> float:
        """What the seat has gained so far."""

    def skill(self, seat: int) -> float:
        """The same, with the luck of the cards taken out."""


class AuctionMatch:
    def __init__(self, seats: int, rng: Random) -> None:
        self.state = auction_offline.deal(_catalogue(), seats, rng)

    @property
    def ended(self) -> bool:
        return self.state.result is not None

    def view(self, seat: int) -> auction_views.AuctionView:
        return auction_views.view(self.state, seat)

    def step(self, commands: Sequence[Sequence[Any]]) -> None:
        for seat, own in enumerate(commands):
            for command in own:
                self.state = auction_offline.apply_bid(self.state, seat, command)
        self.state = close_street(self.state)

    def profit(self, seat: int) -> float:
        return auction_offline.profits(self.state)[seat]

    def skill(self, seat: int) -> float:
        return rated_margins(self.state)[seat] if self.ended else 0


class TableMatch(Generic[State]):
    """`house` is a bot that takes a last seat of its own, as Sage does."""

    def __init__(
        self, rules: Rules[State], limits: Limits, house: Strategy | None, seats: int, rng: Random
    ) -> None:
        dealt = polyzoa_offline.deal(rng, seats + bool(house), limits, sage=seats if house else None)
        self._rules: Rules[State] = rules
        self._house = house
        self.deck = dealt.deck
        self.state: State = rules.moves.start(dealt.table)

    @property
    def ended(self) -> bool:
        return self.state.table.ended

    def view(self, seat: int) -> Any:
        return self._rules.view(self.state, seat)

    def step(self, commands: Sequence[Sequence[Any]]) -> None:
        moves = self._rules.moves
        if self._house:
            commands = [*commands, self._house(self.view(len(commands)))]
        for seat, own in enumerate(commands):
            for command in own:
                self.state = moves.apply(self.state, seat, command)
        self.state = turn_next_card(moves, self.state, self.deck)
        while not self.ended and only_wilds_left(self.state.table.cards):
            self.state = turn_next_card(moves, self.state, self.deck)

    def profit(self, seat: int) -> float:
        return self.state.table.stacks[seat] - STARTING_STACK

    def skill(self, seat: int) -> float:
        assert self._rules.skill
        return float(self._rules.skill(self.state, seat))
