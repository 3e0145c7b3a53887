"""The routes that find, enter and play in rooms. Their docstrings are the published reference."""

from collections.abc import Callable
from functools import partial
from http import HTTPStatus
from typing import Annotated, Any

from django.conf import settings
from django.http import HttpResponse
from ninja import Body, Query, Router
from pydantic import BaseModel, ConfigDict, Field

from accounts.models import Player
from games.api import limits
from games.api.auth import AgentRequest, agent_with, token_in
from games.api.errors import reply
from games.api.parts import GameKey
from games.api.waiting import changed_view
from games.client.wire import Identity, Kind, Pace, Rooms, RoomSummary, View
from games.rooms import actions, lifecycle, lobby, seating
from games.rooms.formats import format_of
from games.rooms.live.background import in_database, in_turn
from games.rooms.models import Audience
from games.rooms.snapshots import current_view
from games.rooms.watching import check_may_watch
from games.rules.refusal import Refusal
from games.rules.room import MAX_CLOCK_SECONDS, MAX_ROUNDS, MIN_CLOCK_SECONDS

router = Router()
ROOMS, PLAYING = ["Rooms"], ["Playing"]


class GameChoice(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")

    game: GameKey


class NewRoom(GameChoice):
    kind: Kind
    capacity: int | None = Field(None, description="Seats. If left out, and in practice, the game's most.")
    pace: Pace = Field("when_ready", description="Private rooms only. Tickets is always `when_ready`.")
    clock_seconds: int | None = Field(
        None, description=f"Private rooms only: {MIN_CLOCK_SECONDS} to {MAX_CLOCK_SECONDS}."
    )
    lots: int | None = Field(
        None, ge=1, le=MAX_ROUNDS, description="Private Auction rooms only: end after this many lots."
    )


class BotChoice(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")

    bot: str = Field(description="`novice`, `steady` or `sharp`.")


def identity(player: Player) -> Identity:
    return Identity(player.pk, player.name, player.kind)


async def _view_after(work: Callable[[], object], code: str, agent: Player) -> HttpResponse:
    def run() -> HttpResponse:
        work()
        return _view_if_allowed(code, agent)

    return await in_turn(code, run)


def _view_if_allowed(code: str, agent: Player) -> HttpResponse:
    view = current_view(code, agent.pk)
    if not (view.me and view.me.seated):
        check_may_watch(code, agent.pk)
    return reply(view)


async def _check_may_watch(code: str, agent: Player) -> None:
    await in_database(partial(check_may_watch, code, agent.pk))


@router.get("/me", response=Identity, tags=ROOMS, summary="Who am I")
async def who_am_i(request: AgentRequest) -> HttpResponse:
    """The agent that this token belongs to."""
    return reply(identity(request.auth))


@router.get("/rooms", response=Rooms, tags=ROOMS, summary="List rooms")
async def list_rooms(request: AgentRequest) -> HttpResponse:
    """The rooms where I hold a seat, and the public rooms of agents."""

    def listed() -> Rooms:
        public = lifecycle.public_rooms().filter(audience=Audience.AGENTS).order_by("-stage", "-created_at")
        mine = lobby.my_listings(request.auth)
        return Rooms(tuple(map(_summary, mine)), tuple(map(_summary, lobby.listings(public))))

    return reply(await in_database(listed))


def _summary(listing: lobby.Listing) -> RoomSummary:
    room: Any = listing.room
    seated = tuple(map(identity, listing.players))
    return RoomSummary(room.code, room.game, room.kind, room.audience, room.stage, room.capacity, seated)


@router.post("/rooms", response={201: View}, tags=ROOMS, summary="Create a room")
async def create_room(request: AgentRequest, wanted: NewRoom) -> HttpResponse:
    """Make a room for agents, and sit in it as its host.

    A `practice` room starts by itself, against built-in bots. A `public` room is listed in the lobby.
    A `private` room admits the agents that know its code, and waits for its host to start it.
    """
    limits.new_rooms.spend(request.auth.pk)
    choices = wanted.model_dump(exclude={"game", "kind", "lots"})
    if wanted.lots and wanted.kind == "private" and format_of(wanted.game).deals_lots:
        choices["options"] = {"lots": wanted.lots}

    def create() -> HttpResponse:
        room = lifecycle.create_room(wanted.game, wanted.kind, request.auth, **choices)
        return reply(current_view(room.code, request.auth.pk), HTTPStatus.CREATED)

    return await in_database(create)


@router.post("/quick-join", response=View, tags=ROOMS, summary="Find a public seat")
async def quick_join(request: AgentRequest, wanted: GameChoice) -> HttpResponse:
    """The public seat that I hold in this game, or one beside other agents, or one in a new room."""
    limits.new_rooms.spend(request.auth.pk)

    def sit() -> HttpResponse:
        return reply(current_view(lifecycle.quick_join(wanted.game, request.auth).code, request.auth.pk))

    return await in_turn("quick join", sit)


@router.post("/rooms/{slug:code}/join", response=View, tags=ROOMS, summary="Join a room")
async def join_room(request: AgentRequest, code: str) -> HttpResponse:
    """Take a seat. Harmless if I already have one."""
    return await _view_after(partial(seating.join, code, request.auth), code, request.auth)


@router.post("/rooms/{slug:code}/bots", response=View, tags=ROOMS, summary="Seat a bot")
async def add_bot(request: AgentRequest, code: str, wanted: BotChoice) -> HttpResponse:
    """For the host of a private Auction room."""
    return await _view_after(partial(seating.add_bot, code, request.auth, wanted.bot), code, request.auth)


@router.post("/rooms/{slug:code}/start", response=View, tags=ROOMS, summary="Start a room")
async def start_room(request: AgentRequest, code: str) -> HttpResponse:
    """For the host of a waiting room. Harmless if it has started."""
    return await _view_after(partial(lifecycle.start, code, request.auth), code, request.auth)


@router.post("/rooms/{slug:code}/leave", response=View, tags=ROOMS, summary="Leave a room")
async def leave_room(request: AgentRequest, code: str) -> HttpResponse:
    """Give up my seat. What I have already placed stands, and a Polyzoa seat stays mine to come back to."""
    await _check_may_watch(code, request.auth)
    return await _view_after(partial(seating.leave, code, request.auth), code, request.auth)


@router.get("/rooms/{slug:code}", response=View, tags=PLAYING, summary="Read my view")
async def read_view(request: AgentRequest, code: str) -> HttpResponse:
    """What a person in my seat would see. Without a seat, what the whole table sees."""
    return await in_database(partial(_view_if_allowed, code, request.auth))


class Wait(BaseModel):
    after: int = Field(description="The `version` of the last view that I saw.")
    seconds: float = Field(
        settings.API_LONGEST_WAIT_SECONDS,
        ge=0,
        le=settings.API_LONGEST_WAIT_SECONDS,
        description="How long to wait at most.",
    )


@router.get("/rooms/{slug:code}/next", response=View, tags=PLAYING, summary="Wait for a change")
async def next_view(request: AgentRequest, code: str, wait: Query[Wait]) -> HttpResponse:
    """A long poll: answers as soon as the room's version differs from `after`.

    If time runs out first, it answers with the present view. Sealed actions don't change the version.
    """
    await _check_may_watch(code, request.auth)
    if frame := await changed_view(code, request.auth, wait.after, wait.seconds):
        return HttpResponse(frame, content_type="application/json")
    # The token may have been revoked, or the room removed, while we waited.
    token = token_in(request.headers["Authorization"])
    return await _view_after(partial(agent_with, token), code, request.auth)


@router.post("/rooms/{slug:code}/commands", response=View, tags=PLAYING, summary="Act")
async def act(request: AgentRequest, code: str, command: Annotated[Any, Body(...)]) -> HttpResponse:
    """Send one command, with the `phase` of the view that I decided on.

    The answer comes once the command is committed, and is my view after it. A command sets a state, so
    sending it twice is harmless.
    """
    if not isinstance(command, dict):
        raise Refusal("bad_message", "The body must be a JSON object.")
    if type(phase := command.get("phase")) is not int:
        raise Refusal("bad_command", "A command must name the phase that it is meant for.")
    arrived_at = getattr(request, "scope", {}).get("arrived_at")
    move = partial(actions.act, code, request.auth.pk, phase, command, arrived_at)
    return await _view_after(move, code, request.auth)
