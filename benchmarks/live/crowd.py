"""Makes logged-in players, and seats them."""

import asyncio
import secrets
from collections.abc import Callable
from copy import copy
from dataclasses import dataclass
from datetime import timedelta
from random import Random
from typing import TypeVar

import httpx
from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db import connection, transaction
from django.utils import timezone

from accounts.models import Player, User
from accounts.players import note_seen
from games.rooms import lifecycle, locking, phases, seating
from games.rooms.game import game_named
from games.rooms.models import Audience, Kind, Room, Seat, new_code
from games.rooms.threads import on_a_database_thread

GAMES = ("auction", "books", "tickets")
REQUEST_SECONDS = 3

Result = TypeVar("Result")


async def in_database(work: Callable[[], Result]) -> Result:
    """Without the server's time limit, since seating or auditing a large crowd takes minutes."""
    return await asyncio.wrap_future(on_a_database_thread(work))


@dataclass(frozen=True)
class Login:
    player: Player
    cookie: str

    def web_client(self, **headers: str) -> httpx.AsyncClient:
        """One that may post forms as this player."""
        token = secrets.token_hex(16)
        headers |= {"Cookie": f"{self.cookie}; {settings.CSRF_COOKIE_NAME}={token}", "X-CSRFToken": token}
        return httpx.AsyncClient(headers=headers, timeout=REQUEST_SECONDS, trust_env=False)


@dataclass(frozen=True)
class Seated:
    code: str
    game: str
    logins: list[Login]


@transaction.atomic
def log_in(count: int) -> list[Login]:
    batch, now = secrets.token_hex(3), timezone.now()
    users = User.objects.bulk_create(User(username=f"{batch}-{number}") for number in range(count))
    players = Player.objects.bulk_create(
        Player(user=user, name=f"Load {user.username}", name_key=user.username, signed_up_at=now)
        for user in users
    )
    sessions = Session.objects.bulk_create(
        Session(
            session_key=secrets.token_hex(16),
            expire_date=now + timedelta(days=1),
            session_data=SessionStore().encode(
                {
                    auth.SESSION_KEY: str(user.pk),
                    auth.BACKEND_SESSION_KEY: settings.AUTHENTICATION_BACKENDS[0],
                    auth.HASH_SESSION_KEY: user.get_session_auth_hash(),
                }
            ),
        )
        for user in users
    )
    return [
        Login(player, f"{settings.SESSION_COOKIE_NAME}={session.session_key}")
        for player, session in zip(players, sessions, strict=True)
    ]


@transaction.atomic
def seat(game: str, logins: list[Login], starts_in: float, **fields: object) -> Seated:
    """A public room, so that the Auction's lots reach the ledger. `fields` overrides its pace or options."""
    made = lifecycle.new_room(game, Kind.PUBLIC, Audience.PEOPLE)
    with locking.locked(made.code) as room:
        for name, value in fields.items():
            setattr(room, name, value)
        for login in logins:
            seating.seat_player(room, login.player)
        phases.wait(room, timezone.now(), starts_in)
    # As joining does. Otherwise a late arrival would be taken for someone who had left the site.
    note_seen(*(login.player.pk for login in logins))
    return Seated(room.code, game, logins)


@transaction.atomic
def seat_many(tables: list[list[Login]], starts_in: float, **fields: object) -> list[Seated]:
    """As `seat`, for the games in turn. The first room of each game is a pattern for the rest."""
    seated = [seat(game, logins, starts_in, **fields) for game, logins in zip(GAMES, tables, strict=False)]
    patterns = [Room.objects.with_state().get(pk=room.code) for room in seated]
    their_seats = {room.game: room.seated() for room in patterns}
    rooms, seats = [], []
    for logins in tables[len(patterns) :]:
        room = copy(patterns[len(seated) % len(patterns)])
        room.code = new_code()
        rooms.append(room)
        seated.append(Seated(room.code, room.game, logins))
        for place, login in zip(map(copy, their_seats[room.game]), logins, strict=True):
            place.pk, place.room, place.player = None, room, login.player
            seats.append(place)
    Room.objects.bulk_create(rooms, batch_size=500)
    Seat.objects.bulk_create(seats, batch_size=500)
    for room in rooms:
        game_named(room.game).set_up(room, timezone.now())
    return seated


def analyse() -> None:
    """A site that grew this large would long since have had its tables seen to by autovacuum."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE")
            cursor.execute("CHECKPOINT")


def start_within(rooms: list[Seated], seconds: float, rng: Random) -> None:
    now = timezone.now()
    starts = [Room(code=room.code, due_at=now + timedelta(seconds=rng.uniform(1, seconds))) for room in rooms]
    Room.objects.bulk_update(starts, ["due_at"], batch_size=500)
