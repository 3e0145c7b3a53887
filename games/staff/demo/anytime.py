"""The demo's people keep some anytime lots waiting, and answer its visitors' moves and challenges."""

import random
from contextlib import suppress
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Player
from games.anytime import challenges, lots
from games.anytime.models import Challenge, Hand
from games.bots.auction import steady
from games.rooms.actions import act
from games.rooms.snapshots import current_view
from games.rules.auction.anytime import LOTS_A_DAY
from games.rules.auction.bidding import LAST_STREET
from games.rules.refusal import Refusal
from games.rules.room import Ready
from games.staff.demo import cast

REVEALS_WAITING, MOVES_WAITING = 2, 2


def _people() -> QuerySet[Player]:
    """Staff may have banned or renamed some."""
    return Player.objects.filter(name__in=cast.PEOPLE, user=None, banned_at=None)


def play_anytime_lots() -> None:
    people = list(_people())
    for offer in Challenge.objects.filter(rival__in=people).out():
        with suppress(Refusal):
            challenges.accept(offer, Player.objects.get(challenges_received=offer))
    missing = LOTS_A_DAY - Hand.objects.filter(player__in=people).without_rival().count()
    for person in random.sample(people, min(max(missing, 0), len(people))):
        with transaction.atomic():
            lots.open_lot([person])
    for hand in Hand.objects.filter(player__in=people).in_play().described():
        if hand.is_my_move:
            _move(hand.room_id, hand.player_id)


def leave_lots_for(visitor: Player) -> None:
    """The first time: some reveals to watch, some moves to make and a challenge to answer."""
    if visitor.anytime_hands.exists() or not (people := list(_people())):
        return
    for number in range(REVEALS_WAITING + MOVES_WAITING):
        pair = [visitor, random.choice(people)]
        with transaction.atomic():
            code = lots.open_lot(pair).code
        for player in pair * (LAST_STREET if number < REVEALS_WAITING else 1):
            _move(code, player.pk)
    # So that they leave today's allowance whole.
    visitor.anytime_hands.update(dealt_at=timezone.now() - timedelta(days=1))
    challenges.challenge(random.choice(people), visitor)


def _move(code: str, player_id: int) -> None:
    view = current_view(code, player_id)
    if view.table and not view.table.result:
        with suppress(Refusal):  # The street may have closed meanwhile.
            for command in (*steady(view.table), Ready()):
                act(code, player_id, view.phase, command)
