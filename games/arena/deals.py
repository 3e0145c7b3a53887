"""The life of one deal. Whatever changes it is called with the competition locked."""

import secrets
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from accounts.models import Player
from accounts.players import bot_player
from games.archive import access
from games.archive.models import FinishedGame, Visibility
from games.archive.storing import HIDE_GAMES
from games.arena import entries, ranking
from games.arena.mode import CompetitionMode
from games.arena.models import Access, Competition, Deal, Status, Table
from games.arena.parts import duplicate_of
from games.arena.seating import Place, draw_tables
from games.rooms import lifecycle, phases
from games.rooms.game import game_named
from games.rooms.locking import locked
from games.rooms.models import Audience, Kind, Seat, Stage
from games.rooms.seating import seat_player

# Added to a deal's first clock, for the agents to find their new tables.
TIME_TO_SIT = timedelta(seconds=2)

_random = secrets.SystemRandom()


class Result(NamedTuple):
    """Results with the same `seat` are compared. If each table had its own cards, all have seat 0."""

    player_id: int
    seat: int
    score: int


def shares_cards(competition: Competition) -> bool:
    """Whether a deal's tables all get the same cards. Before the start, it is how the entries now stand."""
    if not duplicate_of(competition.game).has_private_cards:
        return True
    if competition.status == Status.SCHEDULED:
        return entries.all_come_from_a_roster(competition)
    return competition.shares_private_cards


def draw_next(competition: Competition, now: datetime) -> Deal | None:
    """Seat everyone for a new deal, unless no agent is there to play it.

    A table waits only for an agent that moved in the last deal, or has asked for a table since it began.
    """
    previous = competition.dealt.order_by("number").last()
    since = previous.started_at if previous else now - entries.SEEN_LATELY
    movers = {row[0] for row in previous.results or ()} - set(previous.absent) if previous else set()
    agents = [
        Place(agent_id, is_expected=agent_id in movers or (seen_at is not None and seen_at >= since))
        for agent_id, seen_at in entries.playing(competition).values_list("agent", "seen_at")
    ]
    return draw(competition, agents, now) if any(place.is_expected for place in agents) else None


def draw(competition: Competition, agents: Sequence[Place], now: datetime) -> Deal:
    part = duplicate_of(competition.game)
    bots = [Place(bot_player(name).pk, strategy) for strategy, name in part.bots.items()]
    deal = competition.dealt.create(number=competition.dealt.count() + 1, started_at=now)
    Table.objects.bulk_create(
        Table(deal=deal, number=number, places=places)
        for number, places in enumerate(draw_tables(agents, bots, part.most_seats, _random), 1)
    )
    return deal


def open_table(competition: Competition, table: Table, now: datetime) -> None:
    part = duplicate_of(competition.game)
    first = table.deal.tables.select_related("room").get(number=1).room if shares_cards(competition) else None
    table.room = lifecycle.new_room(
        competition.game,
        Kind.PRIVATE,
        Audience.AGENTS,
        mode=CompetitionMode.key,
        group_url=competition.get_absolute_url(),
        options={**part.options(first), HIDE_GAMES: True},
    )
    table.save(update_fields=["room"])
    places = [Place(*fields) for fields in table.places]
    players = Player.objects.in_bulk([place.player_id for place in places])
    with locked(table.room.code) as room:
        room.clock_seconds = competition.clock_seconds
        for place in places:
            seat_player(room, players[place.player_id], place.strategy)
        # These start as away, so nobody waits for them unless they move.
        missing = [place.player_id for place in places if not place.is_expected]
        room.seats.filter(player__in=missing).update(missed_phase=0)
        # Dealt at once, so that no seat can add entropy to the shuffle and give its table other cards.
        game_named(room.game).step(room, now)
        phases.move_clock(room, TIME_TO_SIT)


def is_played_out(deal: Deal) -> bool:
    return not deal.tables.exclude(room__finished_games__status=FinishedGame.Status.FINISHED).exists()


def is_broken(deal: Deal) -> bool:
    """Whether one of its rooms was closed before the end, which may have revealed the cards."""
    ended = deal.tables.filter(room__stage=Stage.ENDED)
    return ended.exclude(room__finished_games__status=FinishedGame.Status.FINISHED).exists()


def results_of(competition: Competition, deal: Deal) -> list[Result]:
    """For a deal that is played out. It needs no lock, and is slow enough that it should hold none."""
    part, drawn_seats = duplicate_of(competition.game), len(deal.tables.get(number=1).places)
    results, house = [], {}
    for game in FinishedGame.objects.filter(room__arena_table__deal=deal).with_players():
        for seat, (player, score) in enumerate(zip(game.players, part.results(game.record), strict=True)):
            if seat < drawn_seats:
                results.append(Result(player.pk, seat if shares_cards(competition) else 0, score))
            else:
                house[player.pk] = score
    # A game's own bot has a seat to itself at every table. To serve as a mark, it counts once in each seat.
    return results + [Result(pk, seat, score) for pk, score in house.items() for seat in range(drawn_seats)]


def close(competition: Competition, deal: Deal, results: Sequence[Result], now: datetime) -> None:
    """Store the results, and let the deal's games be seen."""
    idle = Seat.objects.filter(room__arena_table__deal=deal, strategy="", acted_phase=0)
    deal.results, deal.absent, deal.closed_at = results, list(idle.values_list("player", flat=True)), now
    deal.save()
    games = FinishedGame.objects.filter(room__arena_table__deal=deal)
    access.release(games, Visibility.EVERYONE if competition.access == Access.OPEN else Visibility.PLAYERS)
    competition.deals_played += 1
    competition.active_at = now
    competition.save(update_fields=["deals_played", "active_at"])
    ranking.queue_update_for_a_deal(competition)


def abandon(deal: Deal, now: datetime) -> None:
    """Close its tables together. It counts for nobody, and its games stay hidden."""
    for code in deal.tables.exclude(room=None).order_by("room").values_list("room", flat=True):
        lifecycle.close(code)
    deal.closed_at = now
    deal.save(update_fields=["closed_at"])
