"""The Auction's part of the demo: lots on every day, a pair who boost, and some curated lots."""

import random
from collections.abc import Sequence
from datetime import datetime, timedelta

from accounts.models import Player
from accounts.players import bot_player
from games.auction.curating.store import save_lot
from games.auction.flow import BOTS
from games.auction.models import CuratedLot
from games.markets.catalogue import deal_lot
from games.rooms.models import Kind
from games.rules.auction.bidding import PlaceBid
from games.rules.auction.view import AuctionView
from games.staff.demo import cast
from games.staff.demo.parts import Demo, demos
from games.staff.demo.play import open_room, play_out

STYLES = ("sharp", "steady", "novice")
BOOSTED_LOTS = 6
CURATED_LOTS = 3


class AuctionDemo(Demo):
    def strategies(self, players: Sequence[Player]) -> dict[Player, str]:
        """Each player keeps one style, so that the boards and profiles tell them apart."""
        return {player: STYLES[player.pk % len(STYLES)] for player in players}

    def play_day(self, ago: int, moment: datetime) -> None:
        play_out(open_room("auction", self.random_seats(cast.PEOPLE, 3), moment), lots=random.randint(1, 2))
        if ago % 4 == 0:
            play_out(open_room("auction", self.random_seats(cast.AGENTS, 3), moment), lots=2)
        if ago % 4 == 1:
            seats = self.random_seats(cast.PEOPLE, 1) | {bot_player(name): key for key, name in BOTS.items()}
            play_out(open_room("auction", seats, moment, Kind.PRACTICE), lots=2)

    def add_staff_work(self, now: datetime) -> None:
        _boost(now - timedelta(hours=5))
        for _ in range(CURATED_LOTS):
            save_lot(CuratedLot(), deal_lot(random.Random()), cast.player(cast.PEOPLE[0]))


def _boost(moment: datetime) -> None:
    pair = {cast.player(cast.BOOSTER): bid_the_bottom, cast.player(cast.PASSER): always_pass}
    play_out(open_room("auction", dict.fromkeys(pair, ""), moment), BOOSTED_LOTS, pair)


def always_pass(view: AuctionView) -> list[PlaceBid]:
    return [PlaceBid(0)]


def bid_the_bottom(view: AuctionView) -> list[PlaceBid]:
    return [PlaceBid(view.low)]


demos.register("auction", AuctionDemo())
