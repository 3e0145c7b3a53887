"""A finished competition between the demo's agents, and a daily one that visitors can enter."""

from datetime import datetime, timedelta
from math import inf

from django.db import transaction

from games.archive import follow_ups
from games.arena import deals, holding, ranking
from games.arena.models import Competition, Deal, Status
from games.arena.parts import duplicates
from games.arena.seating import Place
from games.rooms.game import game_named
from games.rooms.locking import locked
from games.rooms.models import Stage
from games.staff.demo import cast
from games.staff.demo.parts import demos

DEALS = 8


@transaction.atomic
def hold_competitions(now: datetime) -> None:
    game, _ = duplicates.all()[0]
    demo, yesterday = demos.get(game.key), now - timedelta(days=1)
    assert demo
    terms = {"game": game.key, "holder": cast.player(cast.PEOPLE[0])}
    Competition.objects.create(
        title="The daily open", starts_at=now + timedelta(hours=3), repeat_hours=24, **terms
    )
    competition = Competition.objects.create(
        title="The demo cup", starts_at=yesterday, deals=DEALS, status=Status.RUNNING, **terms
    )
    strategies = demo.strategies([cast.player(name) for name in cast.AGENTS])
    for agent in strategies:
        competition.entries.create(agent=agent)
    places = [Place(agent.pk, strategy) for agent, strategy in strategies.items()]
    for _ in range(DEALS):
        deal = deals.draw(competition, places, yesterday)
        _play(competition, deal, yesterday)
        deals.close(competition, deal, deals.results_of(competition, deal), yesterday)
    holding.end(competition)
    follow_ups.work(inf, [ranking.STANDINGS.key])


def _play(competition: Competition, deal: Deal, now: datetime) -> None:
    """The tables take turns to step, since each waits for the others."""
    for table in deal.tables.all():
        deals.open_table(competition, table, now)
    while playing := list(deal.tables.exclude(room__stage=Stage.ENDED).values_list("room", flat=True)):
        for code in playing:
            with locked(code) as room:
                game_named(room.game).step(room, now)
