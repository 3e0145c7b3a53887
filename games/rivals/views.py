from http import HTTPStatus
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.fields import TextField
from accounts.models import LONGEST_NAME, Player
from accounts.visitors import current_player, ensure_player
from games.rivals import directory, live_challenges, online, reactions, waiting
from games.rivals.models import Reaction
from games.rooms import seating
from games.rooms.game import all_games
from games.rooms.web.views import explains_refusals, practise, refusals_shown, send_to_seat
from games.rules.refusal import Refusal


class SearchForm(forms.Form):
    q = TextField(label="Name", max_length=LONGEST_NAME, required=False)


class ReactionForm(forms.Form):
    lot = forms.UUIDField()
    words = forms.TypedChoiceField(choices=Reaction.Words, coerce=Reaction.Words)


def _member(request: HttpRequest) -> Player:
    if not request.user.is_authenticated:
        raise seating.needs_account()
    return ensure_player(request)


@require_safe
@never_cache
@login_required
def players(request: HttpRequest) -> HttpResponse:
    viewer, form = get_object_or_404(Player, user=request.user), SearchForm(request.GET)
    context: dict[str, Any] = {"form": form, "most": directory.MOST_LISTED}
    if form.is_valid() and (text := form.cleaned_data["q"]):
        context |= {"text": text, "found": directory.named(text, viewer)}
    else:
        context |= {"here": directory.here_now(viewer), "rivals": directory.recent_rivals(viewer)}
    return render(request, "rivals/players.html", context)


@require_POST
def challenge(request: HttpRequest, player_id: int) -> HttpResponse:
    rival = get_object_or_404(Player, pk=player_id)
    with refusals_shown(request):
        player = _member(request)
        room = live_challenges.challenge(player, rival)
        return send_to_seat(seating.join(room.code, player), player)
    return redirect(rival)


@require_POST
@explains_refusals
def play_now(request: HttpRequest) -> HttpResponse:
    """A member is seated beside someone who is waiting. Failing that, anyone meets the bots."""
    if request.user.is_authenticated and (room := waiting.join_anyone(player := _member(request))):
        return send_to_seat(room, player)
    return practise(request, game=all_games()[0].key)


@require_POST
@explains_refusals
def answer(request: HttpRequest, code: str) -> HttpResponse:
    player = _member(request)
    return send_to_seat(waiting.answer(code, player), player)


@require_POST
def decline(request: HttpRequest, code: str) -> HttpResponse:
    if player := current_player(request):
        live_challenges.decline(code, player)
    return HttpResponse(status=HTTPStatus.NO_CONTENT)


@require_safe
@never_cache
def reactions_so_far(request: HttpRequest, code: str) -> HttpResponse:
    """The bar for the room's latest `lot`, and a `blank` one for the lots to come."""
    player = current_player(request)
    if not player or not player.seats.filter(room=code, barred=False).exists():
        raise Http404
    said = reactions.said_in(code)
    html, blank = (
        render_to_string("rivals/reactions.html", reactions.bar_for(player, code, each))
        for each in (said, ())
    )
    is_visible = any(player.pk not in each.hidden_from for each in said)
    return JsonResponse({"lot": said[0].lot if is_visible else "", "html": html, "blank": blank})


@require_POST
def react(request: HttpRequest, code: str) -> HttpResponse:
    form, player = ReactionForm(request.POST), current_player(request)
    if not (player and form.is_valid()):
        return _refused("That isn't one of your reactions.")
    try:
        reactions.react(code, form.cleaned_data["lot"], player, form.cleaned_data["words"])
    except Refusal as refusal:
        return _refused(refusal.message)
    return HttpResponse(status=HTTPStatus.NO_CONTENT)


def _refused(message: str) -> HttpResponse:
    return HttpResponse(message, content_type="text/plain; charset=utf-8", status=HTTPStatus.CONFLICT)


@require_POST
def mute(request: HttpRequest) -> HttpResponse:
    """A reveal's script posts here, and so does the page of settings."""
    with refusals_shown(request):
        if player := current_player(request):
            reactions.mute(player, request.POST.get("muted") == "1")
    return (
        HttpResponse(status=HTTPStatus.NO_CONTENT) if "lot" in request.POST else redirect("accounts:settings")
    )


@require_POST
def hide(request: HttpRequest) -> HttpResponse:
    with refusals_shown(request):
        is_hidden = request.POST.get("hidden") == "1"
        online.hide(_member(request), is_hidden)
        messages.success(request, f"Others can{'not' if is_hidden else ' now'} see when you are online.")
    return redirect("accounts:settings")
