"""Nothing in this game is secret, so its whole state fits in the room's `options`."""

from uuid import uuid4

from games.archive.storing import SeatResult, store
from games.rooms import phases
from games.rooms.game import Game, Loaded
from games.rooms.models import Stage
from games.rooms.modes import mode_of
from games.rules.refusal import Refusal
from tests.new_games.oddone import rules


class OddOneGame(Game):
    key = "oddone"
    title = "Odd One Out"
    tagline = "Pick a high number that nobody else picks."
    position = 9
    min_seats = 1
    max_seats = 4
    clock_seconds = 20
    commands = (rules.Pick,)

    def set_up(self, room, now):
        phases.wait(room, now)

    def seats_changed(self, room, now):
        mode = mode_of(room)
        if room.stage == Stage.WAITING and mode.waits_for_players:
            phases.start_within(room, now, mode.seconds_to_start(room, room.seated()))

    def start(self, room, now):
        room.seats.filter(seated=True).update(dealt_in=True)
        room.options = {**room.options, "picks": [0] * len(room.seated())}
        phases.open_for_actions(room, now)

    def act(self, room, seat, command, now):
        if room.stage != Stage.OPEN:
            raise Refusal("not_open", "The game hasn't started.")
        loaded = self.load(room)
        picks = rules.pick(loaded.state, loaded.lineup.index(seat.player_id), command.number)
        room.options = {**room.options, "picks": picks}
        room.mark_changed()

    def step(self, room, now):
        if room.stage == Stage.WAITING:
            self.start(room, now)
            return
        loaded = self.load(room)
        scores = rules.scores(loaded.state)
        results = [
            SeatResult(player_id, score, place=1 + sum(other > score for other in scores))
            for player_id, score in zip(loaded.lineup, scores, strict=True)
        ]
        store(room, rules.record(str(uuid4()), loaded.state), results, now)
        phases.end(room, now)

    def close(self, room, now):
        """A game that is closed early leaves no record."""

    def load(self, room):
        if "picks" not in room.options:
            return None
        return Loaded(room.options["picks"], [seat.player_id for seat in phases.in_play(room)])

    def view(self, state, seat):
        return rules.OddOneView(tuple(state))
