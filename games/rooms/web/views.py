"""The forms that make, enter and leave rooms. Moves go over the socket."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.models import Player
from accounts.visitors import current_player, ensure_player
from games.rooms import lifecycle, lobby, presence, rematch, seating
from games.rooms.game import Game
from games.rooms.models import Kind, Room
from games.rooms.modes import Mode, mode_named, mode_of
from games.rooms.web.forms import RoomForm
from games.rooms.web.pages import game_or_404
from games.rules.refusal import Refusal

View = Callable[..., HttpResponse]


@contextmanager
def refusals_shown(request: HttpRequest) -> Iterator[None]:
    """A refusal, or a name that can't be had, ends the block and becomes a message on the next page."""
    try:
        yield
    except ValidationError as error:
        messages.error(request, error.messages[0])
    except Refusal as refusal:
        messages.error(request, refusal.message)


def explains_refusals(view: View) -> View:
    """Turn a refusal into a message on the page that the visitor came from."""

    @wraps(view)
    def explained(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        back = reverse("rooms:room", args=[kwargs["code"]]) if "code" in kwargs else reverse("home")
        with refusals_shown(request):
            try:
                return view(request, **kwargs)
            except Refusal as refusal:
                if refusal.code != "sign_up_first":
                    raise
                return _to_sign_up(request, refusal, back)
        return redirect(back)

    return explained


def _to_sign_up(request: HttpRequest, refusal: Refusal, come_back_to: str) -> HttpResponse:
    messages.info(request, refusal.message)
    return redirect(f"{reverse('account_signup')}?{urlencode({'next': come_back_to})}")


def send_to_seat(room: Room, player: Player) -> HttpResponse:
    """Someone who closes their browser before the room's page has loaded is soon gone, like anyone else."""
    presence.expect_pages([(room.code, player.pk)])
    return redirect(room)


def wait_for_page(request: HttpRequest, room: Room) -> Room:
    """Our own forms ask for this. A program that posts here has no page to wait for."""
    if "wait_for_page" in request.POST:
        presence.wait_for_page(room.code)
    return room


def _known_player(request: HttpRequest) -> Player:
    if player := current_player(request):
        return player
    raise Refusal("not_seated", "You have no seat in this room.")


def _player_for(request: HttpRequest, mode: Mode) -> Player:
    """Makes no guest for a room that would turn one away."""
    if mode.needs_account and not request.user.is_authenticated:
        raise seating.needs_account()
    return ensure_player(request, request.POST.get("name", "").strip() or None)


def _needs_advice(request: HttpRequest, game: Game[Any]) -> bool:
    """Before someone's first table of a game that is poor alone."""
    if not game.is_poor_alone:
        return False
    player = current_player(request)
    return not (player and player.seats.filter(room__game=game.key, room__kind=Kind.PRACTICE).exists())


@require_POST
@explains_refusals
def practise(request: HttpRequest, game: str) -> HttpResponse:
    if "may_advise" in request.POST and _needs_advice(request, game_or_404(game)):
        return redirect("rooms:alone", game)
    key, player = game_or_404(game).key, ensure_player(request)
    if bot := request.POST.get("bot"):
        return send_to_seat(lifecycle.challenge(key, player, bot), player)
    return send_to_seat(wait_for_page(request, lifecycle.practise(key, player)), player)


@never_cache
@explains_refusals
def quick_join(request: HttpRequest, game: str) -> HttpResponse:
    """A GET shows the page that offers it, which is also where a visitor comes back to after signing up."""
    chosen = game_or_404(game)
    if request.method != "POST":
        listings = lobby.listings(lifecycle.public_rooms().filter(game=chosen.key))
        players = sum(len(listing.players) for listing in listings if listing.has_room)
        return render(request, "rooms/quick_join.html", {"game": chosen, "players": players})
    if not request.user.is_authenticated:
        return _to_sign_up(request, seating.needs_account(), request.path)
    player = ensure_player(request)
    return send_to_seat(lifecycle.quick_join(chosen.key, player), player)


@explains_refusals
def new_room(request: HttpRequest, game: str) -> HttpResponse:
    chosen = game_or_404(game)
    form = RoomForm(chosen, request.POST if request.method == "POST" else None)
    # The address brings back what a visitor had chosen before they went to sign up.
    form.initial = {**form.initial, **request.GET.dict()}
    if form.is_valid():
        choices = form.room_choices()
        mode = mode_named(choices["kind"])
        if mode.needs_account and not request.user.is_authenticated:
            typed = {name: request.POST[name] for name in form.fields if name in request.POST}
            return _to_sign_up(request, seating.needs_account(), f"{request.path}?{urlencode(typed)}")
        host = _player_for(request, mode)
        return send_to_seat(lifecycle.create_room(chosen.key, host=host, **choices), host)
    return render(request, "rooms/new.html", {"form": form, "game": chosen})


@require_POST
@explains_refusals
def sit(request: HttpRequest, code: str) -> HttpResponse:
    if room := Room.objects.filter(pk=code).first():
        player = _player_for(request, mode_of(room))
        return send_to_seat(seating.join(code, player), player)
    return redirect("rooms:room", code)


@require_POST
@explains_refusals
def leave(request: HttpRequest, code: str) -> HttpResponse:
    seating.leave(code, _known_player(request))
    return redirect("home")


@require_POST
@explains_refusals
def start(request: HttpRequest, code: str) -> HttpResponse:
    lifecycle.start(code, _known_player(request))
    return redirect("rooms:room", code)


@require_POST
@explains_refusals
def play_again(request: HttpRequest, code: str) -> HttpResponse:
    player = _known_player(request)
    return send_to_seat(wait_for_page(request, rematch.rematch(code, player)), player)


@require_POST
@explains_refusals
def close(request: HttpRequest, code: str) -> HttpResponse:
    lifecycle.close(code, by=_known_player(request))
    return redirect("rooms:room", code)


@require_POST
@explains_refusals
def bots(request: HttpRequest, code: str) -> HttpResponse:
    if strategy := request.POST.get("add"):
        seating.add_bot(code, _known_player(request), strategy)
    else:
        seating.remove_bots(code, _known_player(request))
    return redirect("rooms:room", code)
