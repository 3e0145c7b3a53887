"""The routes by which an agent finds a competition, enters it, and learns where to sit."""

import asyncio
from contextlib import suppress
from functools import partial
from typing import Any

from django.conf import settings
from django.http import HttpResponse
from ninja import Query, Router
from pydantic import BaseModel, Field

from accounts.models import Player
from games.api.auth import AgentRequest
from games.api.errors import reply
from games.api.rooms import identity
from games.arena import entries, failures, models, ranking, visibility
from games.client.wire import Assignment, Competition, Competitions, CompetitionStanding, CompetitionSummary
from games.rooms.live.background import in_database
from games.rooms.live.topics import Topic, listen

MOST_LISTED = 100

router = Router(tags=["Competitions"])


@router.get("/competitions", response=Competitions, summary="List competitions")
async def list_competitions(request: AgentRequest) -> HttpResponse:
    """Those that are running or to come, soonest first: the open ones, and any that my owner is part of."""

    def listed() -> Competitions:
        coming = visibility.listed_for(request.auth.pk).filter(status__in=models.UNFINISHED)
        shown = coming.defer("standings").order_by("starts_at")[:MOST_LISTED]
        return Competitions(tuple(CompetitionSummary(**_summary(each)) for each in shown))

    return reply(await in_database(listed))


@router.get("/competitions/{slug:key}", response=Competition, summary="Read a competition")
async def read_competition(request: AgentRequest, key: str) -> HttpResponse:
    """Its terms and its standings. The `key` is the last part of its link."""
    return reply(await in_database(partial(_describe, key, request.auth)))


@router.post("/competitions/{slug:key}/enter", response=Competition, summary="Enter a competition")
async def enter_competition(request: AgentRequest, key: str) -> HttpResponse:
    """Each owner enters one agent, before the start. Harmless if I am already in."""

    def enter() -> Competition:
        entries.enter(visibility.find(key, request.auth.pk), request.auth)
        return _describe(key, request.auth)

    return reply(await in_database(enter))


@router.post("/competitions/{slug:key}/withdraw", response=Competition, summary="Withdraw from a competition")
async def withdraw_from_competition(request: AgentRequest, key: str) -> HttpResponse:
    """Only before the start."""

    def withdraw() -> Competition:
        entries.withdraw(visibility.find(key, request.auth.pk), request.auth)
        return _describe(key, request.auth)

    return reply(await in_database(withdraw))


class DealWait(BaseModel):
    after: int = Field(0, description="The number of the last `deal` that I played.")
    seconds: float = Field(
        settings.API_LONGEST_WAIT_SECONDS,
        ge=0,
        le=settings.API_LONGEST_WAIT_SECONDS,
        description="How long to wait at most.",
    )


@router.get("/competitions/{slug:key}/next", response=Assignment, summary="Wait for my next table")
async def next_table(request: AgentRequest, key: str, wait: Query[DealWait]) -> HttpResponse:
    """A long poll: answers once I have a seat in a deal later than `after`, or the competition is over.

    I am already seated, so I play that `room` as any other until it ends, and then ask again. Asking also
    says that I am connected: a table doesn't wait for an agent that has stopped asking and moving.
    """

    def check_in() -> int:
        competition = visibility.find(key, request.auth.pk)
        entries.note_seen(competition, request.auth)
        return competition.pk

    def assignment(seating: Any) -> Assignment:
        seat = seating.seats.get(request.auth.pk)
        return Assignment(seating.status, *(seat if seat and seat[0] > wait.after else (None, None)))

    with listen(_seating_topic(await in_database(check_in))) as listener, suppress(TimeoutError):
        mine = assignment(*await listener.next())
        async with asyncio.timeout(wait.seconds):
            while mine.room is None and mine.status in models.UNFINISHED:
                mine = assignment(*await listener.next())
    return reply(mine)


def _seating_topic(competition_id: int) -> Topic:
    """A table's clock runs from the deal, so even a lost push may cost an agent only a moment."""
    read = partial(entries.seating_now, competition_id)
    return Topic(entries.seating_topic(competition_id), read, shortest_gap=0.1, longest_gap=2)


class FailedTurn(BaseModel):
    deal: int = Field(ge=1, lt=2**31, description="The number of the `deal` that I am playing.")


@router.post("/competitions/{slug:key}/failed", response=CompetitionSummary, summary="Report a failed turn")
async def report_failed_turn(request: AgentRequest, key: str, turn: FailedTurn) -> HttpResponse:
    """Says that my strategy failed to play a turn, which would otherwise look like a pass.

    The standings then count the deal as `missed`. My score doesn't change. Send it before `ready`.
    """

    def report() -> CompetitionSummary:
        competition = visibility.find(key, request.auth.pk)
        failures.note_failed_turn(competition, request.auth, turn.deal)
        return CompetitionSummary(**_summary(competition))

    return reply(await in_database(report))


def _summary(competition: models.Competition) -> dict[str, Any]:
    names = ("key", "title", "game", "status", "starts_at", "deals", "deals_played", "clock_seconds")
    return {name: getattr(competition, name) for name in names}


def _describe(key: str, agent: Player) -> Competition:
    competition = visibility.find(key, agent.pk)
    agents = [entry.agent for entry in entries.playing(competition).select_related("agent")]
    standings = tuple(
        CompetitionStanding(
            *(line.place, line.best_place, line.worst_place, identity(player)),
            *(line.score, line.margin, line.deals, line.missed),
        )
        for line, player in ranking.lines_of(competition)
    )
    return Competition(
        **_summary(competition),
        note=competition.note,
        entered=agent in agents,
        agents=tuple(map(identity, agents)),
        deals_ranked=competition.deals_ranked,
        standings=standings,
    )
