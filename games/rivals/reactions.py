"""A few fixed words at a reveal. They travel apart from the room, so its version and the API don't change."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet

from accounts.access import refuse_if_banned
from accounts.blocks import blocked_with
from accounts.locking import locked
from accounts.models import Player
from games.archive.models import FinishedGame, FinishedSeat
from games.notices import telling
from games.rivals.models import Reaction
from games.rooms import locking
from games.rooms.game import game_named
from games.rooms.models import Stage
from games.rooms.modes import mode_of
from games.rooms.news import Push, announce
from games.rules.refusal import Refusal

REACTED = telling.Kind("reaction", "A rival reacts to an anytime lot")


class Said(NamedTuple):
    lot: UUID
    player_id: int
    name: str
    words: str
    hidden_from: frozenset[int]


def _latest_lot(code: str) -> QuerySet[FinishedGame]:
    return FinishedGame.objects.filter(room=code).order_by("-number").values("pk")[:1]  # type: ignore[return-value]


def react(code: str, lot: UUID, player: Player, words: Reaction.Words) -> None:
    """Each player of a lot has one reaction to it, and the first stands."""
    with locking.locked(code) as room, locked(player):
        refuse_if_banned(player)
        seats = FinishedSeat.objects.filter(game=lot, game__in=_latest_lot(code))
        seat = seats.filter(player=player).first()
        if not (seat and room.stage in (Stage.REVIEW, Stage.ENDED) and game_named(room.game).has_rounds):
            raise Refusal("no_reveal", "You can react only at the reveal of a lot that you played.")
        if not Reaction.objects.get_or_create(seat=seat, defaults={"words": words})[1]:
            return
        transaction.on_commit(partial(announce, Push(room=code, topic="reactions")))
        if mode_of(room).is_anytime:
            rivals = Player.objects.filter(pk__in=seats.exclude(pk=seat.pk).values("player"))
            rivals = rivals.filter(mutes_reactions=False).exclude(pk__in=blocked_with(player))
            telling.notify(
                rivals, REACTED, f"{{name}} says “{words.label}”.", room.get_absolute_url(), about=player
            )


def said_in(code: str) -> list[Said]:
    """The reactions to the room's latest lot."""
    reactions = Reaction.objects.filter(seat__game__in=_latest_lot(code)).select_related("seat__player")
    return [
        Said(
            each.seat.game_id,
            each.seat.player_id,
            each.seat.player.name,
            str(each),
            frozenset(blocked_with(each.seat.player).values_list("pk", flat=True)),
        )
        for each in reactions.order_by("pk")
    ]


def bar_for(player: Player | None, code: str, said: Sequence[Said] = ()) -> dict[str, Any]:
    """The context of `rivals/reactions.html`."""
    me, is_muted = (player.pk, player.mutes_reactions) if player else (None, False)
    return {
        "me": me,
        "is_muted": is_muted,
        "choices": Reaction.Words.choices,
        "code": code,
        "said": [each for each in said if me not in each.hidden_from],
        "has_reacted": any(each.player_id == me for each in said),
    }


def mute(player: Player, is_muted: bool) -> None:
    with locked(player):
        player.mutes_reactions = is_muted
        player.save(update_fields=["mutes_reactions"])
