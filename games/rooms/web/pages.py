"""The pages that only show things."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.safestring import mark_safe
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.visitors import current_player
from games.rooms import presence, snapshots
from games.rooms.formats import format_of
from games.rooms.game import Game, all_games, game_named
from games.rooms.lifecycle import rooms_of
from games.rooms.models import Kind, Seat, Stage
from games.rooms.modes import mode_of
from games.rooms.watching import check_may_watch
from games.rooms.web import screens
from games.rooms.web.invites import invite_to
from games.rules.refusal import Refusal


def game_or_404(key: str) -> Game[Any]:
    try:
        return game_named(key)
    except Refusal:
        raise Http404 from None


@require_safe
def rules(request: HttpRequest, game: str | None = None) -> HttpResponse:
    shown = game_or_404(game) if game else None
    template = f"{shown.key}/rules.html" if shown else "rooms/rules.html"
    return render(request, template, {"games": all_games(), "game": shown})


@require_safe
def alone(request: HttpRequest, game: str) -> HttpResponse:
    if not (shown := game_or_404(game)).is_poor_alone:
        raise Http404
    return render(request, f"{shown.key}/alone.html", {"game": shown})


@require_safe
@never_cache
def room(request: HttpRequest, code: str) -> HttpResponse:
    player = current_player(request)
    try:
        check_may_watch(code, player.pk if player else None)
        view = snapshots.current_view(code, player.pk if player else None)
    except Refusal as refusal:
        return render(request, "rooms/missing.html", {"refusal": refusal}, status=404)
    if player and view.kind == Kind.PRIVATE and not (view.me and view.me.seated):
        game_named(view.game).watched(code, player.pk)
    if player and view.me and view.me.seated:
        presence.expect_pages([(code, player.pk)])
    if view.me in view.players and view.me and game_named(view.game).has_rounds:
        Seat.objects.filter(room=code, player=view.me.id, shown_phase__lt=view.phase).update(
            shown_phase=view.phase
        )
    awaited = None
    if player and mode_of(view).is_solo:
        awaited = rooms_of(player).filter(kind=Kind.PUBLIC, stage=Stage.WAITING).first()
    context = {
        "room": view,
        "game": game_named(view.game),
        "mode": mode_of(view),
        "format": format_of(view.game),
        "seat_menu": mark_safe(screens.seat_menu_html(view)),
        "live": mark_safe(screens.live_html(view)),
        "state": screens.state_of(view),
        "invite": invite_to(request, request.path),
        "awaited_room": awaited,
    }
    return render(request, f"{view.game}/room.html", context)
