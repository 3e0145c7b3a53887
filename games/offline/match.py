"""The one loop that plays a game offline, for simulations, leagues and environments."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, Self

from games.offline.commands import well_formed
from games.offline.game import OfflineGame, Strategy
from games.rules.game import DealtGame, Rules, State
from games.rules.records import Record
from games.rules.refusal import Refusal


@dataclass(frozen=True, slots=True)
class Fault:
    """A turn that a seat lost, because its strategy raised or broke a rule."""

    seat: int
    message: str


class Match(Generic[State]):
    """One game in play, and its dealer.

    A strategy that raises or breaks a rule loses its whole turn, and `faults` gains an entry. In a `strict`
    match the error is raised instead.
    """

    def __init__(self, game: OfflineGame, dealt: DealtGame[State], *, strict: bool = False) -> None:
        self.rules: Rules[State] = game.rules
        self.state, self.deck = dealt.state, dealt.deck
        self.faults: list[Fault] = []
        self._house, self._secret, self._strict = dict(game.house), dealt.secret, strict

    @property
    def is_over(self) -> bool:
        return self.rules.is_over(self.state)

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(self.rules.scores(self.state))

    @property
    def skills(self) -> Sequence[float]:
        return self.rules.skills(self.state)

    @property
    def winners(self) -> tuple[int, ...]:
        return tuple(self.rules.winners(self.state))

    @property
    def is_void(self) -> bool:
        return self.rules.is_void(self.state)

    def view(self, seat: int) -> object:
        return self.rules.view(self.state, seat)

    def record(self, names: Sequence[str]) -> Record:
        """`names` are the players'. The house adds its own."""
        return self.rules.record(self.state, [*names, *self._house], self._secret)

    def play_out(self, strategies: Sequence[Strategy]) -> Self:
        while not self.is_over:
            self.play_turn(strategies)
        return self

    def play_turn(self, strategies: Sequence[Strategy]) -> None:
        """Seats move in order, so the lowest takes a tie. Play then goes on to the next decision."""
        for seat, strategy in enumerate([*strategies, *self._house.values()]):
            self._move(seat, strategy)
        self._close_turn()
        while not self.is_over and not self.rules.takes_moves(self.state):
            self._close_turn()

    def _move(self, seat: int, strategy: Strategy) -> None:
        state, view = self.state, self.view(seat)
        try:
            commands = strategy(view)
        except (Exception, SystemExit) as error:
            self._lose_turn(seat, error, f"raised {type(error).__name__}: {error}")
            return
        try:
            for command in well_formed(commands, self.rules.commands):
                state = self.rules.apply(state, seat, command)
        except Refusal as refusal:
            self._lose_turn(seat, refusal, f"was refused ({refusal.code}): {refusal.message}")
            return
        self.state = state

    def _lose_turn(self, seat: int, error: BaseException, message: str) -> None:
        if self._strict:
            raise error
        self.faults.append(Fault(seat, message))

    def _close_turn(self) -> None:
        rules = self.rules
        state = rules.close_turn(self.state)
        if (place := rules.wanted_card(state)) is not None:
            state = rules.turn_card(state, self.deck[place])
        self.state = state if rules.is_over(state) else rules.open_turn(state)
