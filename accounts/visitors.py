"""Who is behind a request or a socket."""

from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.backends.base import SessionBase
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from accounts.models import Player, User
from accounts.players import new_guest

GUEST_KEY = "guest_player"


def player_of(user: User | AnonymousUser, session: SessionBase) -> Player | None:
    if user.is_authenticated:
        return Player.objects.filter(user=user).first()
    if guest_id := session.get(GUEST_KEY):
        return Player.objects.filter(pk=guest_id, user=None).first()
    return None


def current_player(request: HttpRequest) -> Player | None:
    return player_of(request.user, request.session)


def ensure_player(request: HttpRequest) -> Player:
    """The visitor's player, made on the spot as a guest if they have none."""
    if player := current_player(request):
        return player
    guest = new_guest()
    request.session[GUEST_KEY] = guest.pk
    return guest


def player_context(request: HttpRequest) -> dict[str, object]:
    return {"visitor": SimpleLazyObject(lambda: current_player(request))}
