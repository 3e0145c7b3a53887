"""Short ways to hold a competition and play it, with no server."""

from django.utils import timezone

from games.arena import entries
from games.arena.director import direct
from games.arena.models import Competition
from games.courses import teaching
from games.rooms.models import Room, Stage
from tests.api.agents import agent
from tests.support.follow_ups import drain
from tests.support.play import fresh, member, seen_by, send


def course_of(agents):
    """A course whose teacher has listed these agents' owners."""
    course = teaching.create_course(member(), "Game Theory", "UTC")
    for each in agents:
        course.students.create(name=f"Owner of {each.name}", player=each.owner.player)
    return course


def announce(game="auction", agents=(), *, from_roster=False, **terms):
    if from_roster:
        terms["course"] = course_of(agents)
    terms = {"title": "The cup", "starts_at": timezone.now(), "deals": 1, **terms}
    competition = Competition.objects.create(game=game, **terms)
    for each in agents:
        entries.enter(competition, each)
    return competition


def begin(game="auction", count=4, *, missing=0, **terms):
    """A competition with its first deal open, and its agents. The last `missing` have never connected."""
    agents = [agent().player for _ in range(count)]
    competition = announce(game, agents, **terms)
    for each in agents[: count - missing]:
        entries.note_seen(competition, each)
    return step(competition), agents


def step(competition):
    direct()
    drain("standings")
    competition.refresh_from_db()
    return competition


def rooms_of(competition):
    """The tables of the latest deal."""
    deal = competition.dealt.latest("number")
    return list(Room.objects.filter(arena_table__deal=deal).order_by("arena_table__number"))


def room_of(competition, player):
    return Room.objects.get(pk=entries.seats_now(competition.pk)[player.pk][1])


def take_turn(room, player, *commands):
    for command in commands:
        send(room, player, **command)
    send(room, player, type="ready")


def play_deal(competition, agents, moves=lambda player, table: ()):
    """Each agent takes each of its turns. Nothing here moves a clock, so a table that waits for one fails."""
    rooms = {player: room_of(competition, player) for player in agents}
    while any(fresh(room).stage != Stage.ENDED for room in rooms.values()):
        phases = {
            player: fresh(room).phase for player, room in rooms.items() if fresh(room).stage == Stage.OPEN
        }
        assert phases, "every table is waiting"
        for player, phase in phases.items():
            view = seen_by(rooms[player], player)
            assert not view.me.ready, "its table is waiting for a clock"
            if view.phase == phase:
                take_turn(rooms[player], player, *moves(player, view.table))
    return step(competition)


def finished(count=1, **terms):
    competition, agents = begin(count=count, **terms)
    while not competition.is_over:
        play_deal(competition, agents)
    return competition, agents
