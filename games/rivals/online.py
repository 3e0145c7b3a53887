"""Which members have a page open. Someone who hides that is never among them."""

from collections.abc import Collection
from datetime import timedelta

from django.core.cache import cache
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.locking import locked
from accounts.models import Player
from games.rooms.lifecycle import SEEN_LATELY, rooms_of
from games.rooms.lobby_news import announce_listing

NOTED_EVERY = timedelta(seconds=20)
COUNT_KEPT_SECONDS = 10
_CACHE_KEY = "online-members"


def members() -> QuerySet[Player]:
    return Player.objects.filter(user__is_active=True, banned_at=None)


def is_online() -> Q:
    """A room's socket keeps `seen_at` fresh, and any other page's keeps `browsing_at`."""
    lately = timezone.now() - SEEN_LATELY
    return Q(hides_presence=False) & (Q(seen_at__gt=lately) | Q(browsing_at__gt=lately))


def count(visitor: Player | None) -> int:
    """The visitor is counted before their own page has connected."""
    online = members().filter(is_online()).values_list("pk", flat=True)
    ids: set[int] = cache.get_or_set(_CACHE_KEY, lambda: set(online), COUNT_KEPT_SECONDS) or set()
    if visitor is None or not visitor.user_id:
        return len(ids)
    return len(ids - {visitor.pk}) + (not visitor.hides_presence)


def note_browsing(player_ids: Collection[int]) -> None:
    """One write for all of a process's pages. It passes over locked rows, as `note_seen` does."""
    now = timezone.now()
    due = Player.objects.filter(pk__in=player_ids, hides_presence=False, anonymised_at=None)
    due = due.exclude(browsing_at__gt=now - NOTED_EVERY)
    if due.exists():
        with transaction.atomic():
            free = due.select_for_update(no_key=True, skip_locked=True)
            Player.objects.filter(pk__in=free).update(browsing_at=now)


def hide(player: Player, is_hidden: bool) -> None:
    with locked(player):
        player.hides_presence, player.browsing_at = is_hidden, None
        player.save(update_fields=["hides_presence", "browsing_at"])
        for room in rooms_of(player):
            announce_listing(room, [])
    cache.delete(_CACHE_KEY)
