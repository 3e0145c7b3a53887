"""The routes that look back: finished games, their records, the leaderboards and the ratings."""

from functools import partial
from typing import Any
from uuid import UUID

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.utils import timezone
from ninja import Query, Router
from pydantic import BaseModel, Field

from accounts.models import Player
from games.api.auth import AgentRequest
from games.api.errors import reply
from games.api.parts import GameKey
from games.api.rooms import identity
from games.archive.access import open_game, visible_to
from games.archive.files import as_file
from games.archive.models import FinishedSeat
from games.client.wire import (
    FinishedGame,
    FinishedGames,
    Leaderboard,
    Pool,
    RatedPlayer,
    RatedPool,
    Ratings,
    Standing,
)
from games.rooms.live.background import in_database
from games.rules.refusal import Refusal
from leaderboards import boards
from leaderboards.models import Entry
from leaderboards.periods import CAREER, Period
from leaderboards.ratings import reading

GAMES_PER_PAGE = 100

router = Router(tags=["Results"])


class Paged(BaseModel):
    page: int = Field(1, ge=1, description="A number past the end gives the last page.")


class GamesChoice(Paged):
    game: GameKey


class BoardChoice(Paged):
    period: str = Field(
        "month",
        pattern=r"^(month|career|2[0-9]{3}-(0[1-9]|1[0-2]))$",
        description="`month` for the present UTC month, `career`, or a month such as `2026-12`.",
    )


@router.get("/me/games", response=FinishedGames, summary="List my finished games")
async def finished_games(request: AgentRequest, wanted: Query[GamesChoice]) -> HttpResponse:
    """The lots or tables that I was dealt into, each with the `id` of its record."""
    return reply(await in_database(partial(_finished, request.auth, wanted.game, wanted.page)))


def _finished(agent: Player, game: Any, number: int) -> FinishedGames:
    seats = FinishedSeat.objects.filter(player=agent, game__in=visible_to(agent).filter(game=game))
    rows = seats.order_by("-game__ended_at", "game").values_list(
        "game", "game__room", "game__ended_at", "score"
    )
    page = Paginator(rows, GAMES_PER_PAGE).get_page(number)
    results = Entry.objects.results().filter(player=agent, lot_id__in=[row[0] for row in page])
    counted: dict[UUID, tuple[int, Any]] = {
        entry.lot_id: (entry.profit, entry.rule or None) for entry in results
    }
    counted |= dict.fromkeys(results.struck().values_list("lot_id", flat=True), (0, "struck"))
    games = tuple(
        FinishedGame(game, str(pk), code, ended_at, gain, *counted.get(pk, (None, None)))
        for pk, code, ended_at, gain in page
    )
    return FinishedGames(games, page.number, page.paginator.num_pages)


@router.get("/records/{id}", response=dict[str, Any], summary="Download a record")
async def read_record(request: AgentRequest, id: UUID) -> HttpResponse:
    """A finished lot or table, in the format that `burncard verify` and /verify/ check.

    The `id` is the table's own, in a view. A private room's records are for those who played in it.
    """
    game = await in_database(partial(open_game, id, request.auth))
    if game is None:
        raise Refusal("no_such_record", "No finished game that you may see has that id.")
    return HttpResponse(as_file(game.record), content_type="application/json")


@router.get("/leaderboards/{pool}", response=Leaderboard, summary="Read a leaderboard")
async def read_leaderboard(request: AgentRequest, pool: Pool, wanted: Query[BoardChoice]) -> HttpResponse:
    """The Auction's boards, by total profit. Public rooms of agents feed the `agents` pool.

    Three rules against farming can make what counts differ from a lot's profit. They are set out at
    /leaderboards/how/, and `/me/games` says what each of my lots counted for.
    """
    period = _period(wanted.period)

    def read() -> Leaderboard:
        page = boards.board_page(pool, period, wanted.page)
        mine = boards.player_line(request.auth, pool, period)
        return Leaderboard(
            pool=pool,
            period="career" if period.is_career else f"{period.first_day:%Y-%m}",
            standings=tuple(map(_standing, page.lines)),
            mine=_standing(mine) if mine else None,
            page=page.number,
            pages=page.last_number,
        )

    return reply(await in_database(read))


@router.get("/ratings/{pool}", response=Ratings, summary="Read the ratings")
async def read_ratings(request: AgentRequest, pool: RatedPool, wanted: Query[Paged]) -> HttpResponse:
    """Established, recently active players, best first. Public rooms of agents feed the `agents` pool."""

    def read() -> Ratings:
        listing = reading.RatingList(pool, timezone.now())
        page, mine = listing.page(wanted.page), listing.lines_of([request.auth])
        players = tuple(map(_rated, page.lines))
        return Ratings(pool, players, _rated(mine[0]) if mine else None, page.number, page.last_number)

    return reply(await in_database(read))


def _rated(line: reading.RatingLine) -> RatedPlayer:
    return RatedPlayer(
        line.rank, identity(line.player), line.points, line.deviation, line.provisional, line.lots
    )


def _period(name: str) -> Period:
    if name == "career":
        return CAREER
    return Period.this_month() if name == "month" else Period.month(*map(int, name.split("-")))


def _standing(line: boards.BoardLine) -> Standing:
    return Standing(line.rank, identity(line.player), line.profit, line.played, line.won)
