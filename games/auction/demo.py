"""The Auction's part of the demo: lots on every day, a pair who boost, and some curated lots."""

import random
from collections.abc import Sequence
from datetime import datetime, timedelta

from accounts.models import Player
from accounts.players import bot_player
from games.auction.curating.store import save_lot
from games.auction.flow import BOTS
from games.auction.models import CuratedLot
from games.auction.state import LessonView, TypedEstimate
from games.bots.rings import bottom_then_a_cent
from games.bots.valuation import believe
from games.markets.catalogue import deal_lot
from games.rooms.models import Kind
from games.rules.auction.view import AuctionView
from games.staff.demo import cast
from games.staff.demo.parts import Demo, demos
from games.staff.demo.play import open_room, play_out
from leaderboards.boards import board_page
from leaderboards.models import Pool
from leaderboards.periods import CAREER, Period

STYLES = ("sharp", "steady", "novice")
BOOSTED_LOTS = 6
CURATED_LOTS = 3
# Far more than it takes, on average, to overtake the ring.
MOST_SITTINGS = 60


class AuctionDemo(Demo):
    def strategies(self, players: Sequence[Player]) -> dict[Player, str]:
        """Each player keeps one style, so that the boards and profiles tell them apart."""
        return {player: STYLES[player.pk % len(STYLES)] for player in players}

    def play_day(self, ago: int, moment: datetime) -> None:
        play_out(open_room("auction", self.random_seats(cast.PEOPLE, 4), moment), lots=3)
        if ago % 2 == 0:
            play_out(open_room("auction", self.random_seats(cast.AGENTS, 4), moment), lots=5)
        if ago % 4 == 1:
            seats = self.random_seats(cast.PEOPLE, 1) | {bot_player(name): key for key, name in BOTS.items()}
            play_out(open_room("auction", seats, moment, Kind.PRACTICE), lots=2)

    def answer_the_teacher(self, view: AuctionView) -> list[TypedEstimate]:
        asked = isinstance(view, LessonView) and view.asks_estimate
        return [TypedEstimate(f"{believe(view).mean() / 100:.2f}")] if asked else []

    def add_staff_work(self, now: datetime) -> None:
        _boost(now - timedelta(hours=5))
        for _ in range(CURATED_LOTS):
            save_lot(CuratedLot(), deal_lot(random.Random()), cast.player(cast.PEOPLE[0]))


def _boost(moment: datetime) -> None:
    """Two players take turns to let each other have lots for a cent."""
    ring = [cast.player(cast.BOOSTER), cast.player(cast.PASSER)]
    for seats in (ring, ring[::-1]):
        room = open_room("auction", dict.fromkeys(seats, ""), moment)
        play_out(room, BOOSTED_LOTS // 2, dict.fromkeys(seats, bottom_then_a_cent))
    _overtake(ring, moment)


def _overtake(ring: list[Player], moment: datetime) -> None:
    """Early in a month the ring can lead. A strong player then plays on, honestly, until it doesn't."""
    styles = AuctionDemo().strategies([cast.player(name) for name in cast.PEOPLE])
    strong = next(player for player, style in styles.items() if style == "sharp")
    weak = [player for player, style in styles.items() if style == "novice"]
    for _ in range(MOST_SITTINGS):
        boards = (board_page(Pool.RANKED, period, size=1) for period in (Period.containing(moment), CAREER))
        if not any(line.player in ring for board in boards for line in board.lines):
            return
        play_out(open_room("auction", {strong: "sharp", random.choice(weak): "novice"}, moment), lots=4)


demos.register("auction", AuctionDemo())
