"""A game of rounds that uses only what release 40e3e62 offered. Leave it as it is: it guards that promise."""

from dataclasses import dataclass
from typing import Literal

from django.db.models import F

from games.rooms import phases
from games.rooms.game import Game, Loaded
from games.rooms.models import Kind, Stage


@dataclass(frozen=True)
class Add:
    amount: int
    type: Literal["add"] = "add"


class TallyGame(Game):
    key = "tally"
    title = "Tally"
    tagline = "Add to your total."
    position = 9
    min_seats = 1
    max_seats = 4
    clock_seconds = 20
    commands = (Add,)
    has_rounds = True

    def set_up(self, room, now):
        phases.wait(room, now)

    def seats_changed(self, room, now):
        if room.stage == Stage.WAITING and room.kind != Kind.PRIVATE and not room.group_url:
            self.start(room, now)

    def start(self, room, now):
        room.seats.filter(seated=True).update(dealt_in=True)
        phases.open_for_actions(room, now)

    def act(self, room, seat, command, now):
        room.seats.filter(pk=seat.pk).update(total=F("total") + command.amount)
        room.mark_changed()

    def step(self, room, now):
        room.seats.filter(dealt_in=True).update(rounds=F("rounds") + 1)
        if room.phase == room.options.get("lots"):
            phases.end(room, now)
        else:
            self.start(room, now)

    def close(self, room, now):
        pass

    def load(self, room):
        seats = phases.in_play(room)
        return Loaded([seat.total for seat in seats], [seat.player_id for seat in seats], room.phase)

    def view(self, state, seat):
        return state
