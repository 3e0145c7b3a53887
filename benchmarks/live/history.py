"""Fills PostgreSQL with finished games, by copying a few that were really played."""

from contextlib import suppress
from random import Random

from django.db import connection, transaction
from django.db.models import Model, QuerySet
from django.utils import timezone

from benchmarks.live import crowd
from benchmarks.live.player import choose_move
from games.archive.models import FinishedGame, FinishedSeat, FollowUp
from games.auction.models import Lot
from games.polyzoa.models import Clearing, Participant, Table
from games.rooms.actions import act
from games.rooms.clock import advance
from games.rooms.models import Move, Room, Seat, Stage
from games.rules.refusal import Refusal

# A lot takes about a fifth as long as a table, so a site's history is mostly lots.
LOTS_IN_A_ROOM = 8

# How copy number `n` of a row names its own room, lot, table or window.
_ROOM = "left(md5({} || n), 12)"
_WINDOW = "md5(left({0}, 32) || n) || substr({0}, 33)"
_UUID = "md5(replace({}::text, '-', '') || n)::uuid"
_KEYS = {"room_id": _ROOM, "lot_id": _UUID, "table_id": _UUID, "game_id": _UUID}
_OWN_KEYS: dict[type[Model], str] = {
    Room: _ROOM,
    FinishedGame: _UUID,
    Lot: _UUID,
    Table: _UUID,
    Clearing: _WINDOW,
}


def play_one_of_each(rng: Random) -> None:
    for game in crowd.GAMES:
        seated = crowd.seat(game, crowd.log_in(2), 0, options={"lots": LOTS_IN_A_ROOM})
        while (room := Room.objects.get(pk=seated.code)).stage != Stage.ENDED:
            for login in seated.logins:
                with suppress(Refusal):
                    act(room.code, login.player.pk, room.phase, choose_move(game, rng)[0])
            Room.objects.filter(pk=room.code).update(due_at=timezone.now())
            advance(room.code)


@transaction.atomic
def copy_finished_games(games: int) -> None:
    copies = games // (LOTS_IN_A_ROOM + 2)
    rooms = list(Room.objects.filter(stage=Stage.ENDED).values_list("pk", flat=True))
    # A real site has long since rated and graded its history.
    FollowUp.objects.all().delete()
    paths: dict[type[Model], str] = {
        Room: "pk",
        **dict.fromkeys((Seat, Move, Lot, Table, FinishedGame), "room"),
        FinishedSeat: "game__room",
        Participant: "table__room",
    }
    with connection.cursor() as cursor:
        # Skips the foreign keys' checks, which would take most of the time.
        cursor.execute("SET LOCAL session_replication_role = replica")
    for model, path in paths.items():
        _copy(model._default_manager.filter(**{f"{path}__in": rooms}), copies)
    # So far, only the games that were really played have clearings.
    _copy(Clearing.objects.all(), copies)


def _copy(rows: QuerySet[Model], copies: int) -> None:
    meta = rows.model._meta
    keys = {**_KEYS, meta.pk.column: _OWN_KEYS.get(rows.model, "")}
    columns = {
        f'"{field.column}"': keys.get(field.column, "{}").format(f'"{field.column}"')
        for field in meta.concrete_fields
        if keys.get(field.column) != ""
    }
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {meta.db_table} ({', '.join(columns)}) SELECT {', '.join(columns.values())} "
            f"FROM {meta.db_table}, generate_series(1, %s) n WHERE {meta.pk.column} = ANY(%s)",
            [copies, list(rows.values_list("pk", flat=True))],
        )
