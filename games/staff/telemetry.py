"""The site's vital signs. Each query reads open rooms or a range of an index, never the whole history."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime, time, timedelta

from django.db.models import Count, Q

from accounts.models import Player
from games.rooms import health
from games.rooms.clock import due_by
from games.rooms.game import all_games
from games.rooms.lifecycle import SEEN_LATELY
from games.rooms.models import Room, Seat, Stage
from games.rooms.modes import anytime_keys

DAYS = 30
LATE = timedelta(seconds=2)
DAY = timedelta(days=1)


@dataclass(frozen=True, slots=True)
class GameNow:
    title: str
    playing: int
    waiting: int
    people: int
    agents: int


@dataclass(frozen=True, slots=True)
class ClockNow:
    is_alive: bool
    seconds_late: float
    late_rooms: int

    @property
    def is_well(self) -> bool:
        return self.is_alive and not self.late_rooms


def games_now(now: datetime) -> list[GameNow]:
    """Someone in a waiting room counts only while they have it open."""
    in_use = Room.objects.exclude(stage=Stage.ENDED).exclude(mode__in=anytime_keys())
    under_way = ~Q(room__stage=Stage.WAITING)
    present = Seat.objects.filter(
        under_way | Q(player__seen_at__gt=now - SEEN_LATELY), seated=True, room__in=in_use
    ).exclude(player__kind=Player.Kind.BOT)
    seats = set(present.values_list("room__game", "player__kind", "player", "room", "room__stage"))
    players = Counter((game, kind) for game, kind, _ in {seat[:3] for seat in seats})
    waiting = Counter(game for game, _ in {(s[0], s[3]) for s in seats if s[4] == Stage.WAITING})
    playing = dict(in_use.exclude(stage=Stage.WAITING).values_list("game").annotate(Count("pk")))
    return [
        GameNow(
            game.title,
            playing=playing.get(game.key, 0),
            waiting=waiting[game.key],
            people=players[game.key, Player.Kind.PERSON],
            agents=players[game.key, Player.Kind.AGENT],
        )
        for game in all_games()
    ]


def clock_now(now: datetime) -> ClockNow:
    lateness = health.clock_lateness().total_seconds()
    return ClockNow(health.clock_is_alive(), lateness, due_by(now - LATE).count())


def midnights(now: datetime) -> list[datetime]:
    today = datetime.combine(now.date(), time(), now.tzinfo)
    return [today - ago * DAY for ago in reversed(range(DAYS))]


def day_labels(days: list[datetime]) -> list[str]:
    return [f"{day.day} {day:%b}" for day in days]
