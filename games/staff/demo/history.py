"""Two months of play, in about as many lots and tables as can be played while someone waits."""

import random
from datetime import datetime, timedelta

from django.db import transaction

from accounts.models import Player
from accounts.players import bot_player
from games.auction.flow import BOTS
from games.auction.models import CuratedLot
from games.markets.catalogue import deal_lot
from games.polyzoa.models import Incident
from games.rooms.models import Kind
from games.staff.curating.store import save_lot
from games.staff.demo import cast, scripts
from games.staff.demo.play import open_room, play_out

DAYS = 61
DAYS_BETWEEN_TABLES = 8
BOOSTED_LOTS = 6
CURATED_LOTS = 3
# Far more than luck needs. It ends the search on a site whose breakers are set out of reach.
MOST_PLUNGES = 30


@transaction.atomic
def play_history(now: datetime, days: int = DAYS) -> None:
    """All or nothing, so a start that is interrupted leaves the next one a clean slate."""
    cast.create(now - timedelta(days=days + 1))
    for ago in reversed(range(days)):
        moment = now - timedelta(days=ago, minutes=random.randint(30, 240))
        _play_lots(ago, moment)
        if ago % DAYS_BETWEEN_TABLES == 0:
            game = ("tickets", "books")[ago // DAYS_BETWEEN_TABLES % 2]
            play_out(open_room(game, _seats(cast.PEOPLE, game, 3), moment))
    _boost(now - timedelta(hours=5))
    _void_a_table(now)
    for _ in range(CURATED_LOTS):
        save_lot(CuratedLot(), deal_lot(random.Random()), cast.player(cast.PEOPLE[0]))


def _play_lots(ago: int, moment: datetime) -> None:
    play_out(open_room("auction", _seats(cast.PEOPLE, "auction", 3), moment), lots=random.randint(1, 2))
    if ago % 4 == 0:
        play_out(open_room("auction", _seats(cast.AGENTS, "auction", 3), moment), lots=2)
    if ago % 4 == 1:
        seats = _seats(cast.PEOPLE, "auction", 1) | {bot_player(name): key for key, name in BOTS.items()}
        play_out(open_room("auction", seats, moment, Kind.PRACTICE), lots=2)


def _boost(moment: datetime) -> None:
    pair = {cast.player(cast.BOOSTER): scripts.bid_the_bottom, cast.player(cast.PASSER): scripts.always_pass}
    play_out(open_room("auction", dict.fromkeys(pair, ""), moment), BOOSTED_LOTS, pair)


def _void_a_table(now: datetime) -> None:
    """The deck is fair and the breakers are the site's own, so this takes a few tries."""
    plunger = cast.player(cast.AGENTS[0])
    for attempt in range(MOST_PLUNGES):
        room = open_room("books", {plunger: ""}, now - timedelta(hours=MOST_PLUNGES - attempt))
        play_out(room, scripts={plunger: scripts.plunge})
        if Incident.objects.exists():
            return


def _seats(names: list[str], game: str, count: int) -> dict[Player, str]:
    return cast.strategies([cast.player(name) for name in random.sample(names, count)], game)
