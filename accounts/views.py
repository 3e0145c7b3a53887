from typing import cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from accounts.forms import ChangeEmailForm, DeleteAccountForm, NameForm, TimeZoneForm
from accounts.models import Player, User
from accounts.nicknames import free_nickname
from accounts.players import rename
from accounts.removal import delete_user
from accounts.time_zones import choose_zone
from accounts.visitors import current_player, ensure_player, may_rename
from games.rules.refusal import Refusal


def choose_name(request: HttpRequest) -> HttpResponse:
    destination = _destination(request)
    if request.method == "POST":
        form = NameForm(request.POST)
        if _take_name(request, form):
            return HttpResponseRedirect(destination)
    else:
        player = current_player(request)
        form = NameForm(initial={"name": player.name if player else free_nickname()})
    return render(request, "accounts/choose_name.html", {"form": form, "next": destination})


@require_POST
def dismiss_notice(request: HttpRequest) -> HttpResponse:
    if player := current_player(request):
        Player.objects.filter(pk=player.pk).update(notice="")
    return HttpResponseRedirect(_destination(request))


@login_required
def account_settings(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        form = NameForm(request.POST)
        if _take_name(request, form):
            return redirect("accounts:settings")
    else:
        form = NameForm(initial={"name": cast(User, request.user).player.name})
    return render(request, "accounts/settings.html", {"form": form})


@login_required
def change_time_zone(request: HttpRequest) -> HttpResponse:
    player = cast(User, request.user).player
    initial = {"time_zone": player.time_zone if player.chose_time_zone else ""}
    form = TimeZoneForm(request.POST if request.method == "POST" else None, initial=initial)
    if form.is_valid():
        choose_zone(player, form.cleaned_data["time_zone"])
        messages.success(request, "Your time zone is saved.")
        return redirect("accounts:settings")
    return render(request, "accounts/change_time_zone.html", {"form": form})


@login_required
@sensitive_post_parameters()
def change_email(request: HttpRequest) -> HttpResponse:
    form = ChangeEmailForm(cast(User, request.user), request.POST if request.method == "POST" else None)
    if form.is_valid() and form.save():
        messages.success(request, f"Your email address is now {form.user.email}.")
        return redirect("accounts:settings")
    return render(request, "accounts/change_email.html", {"form": form})


@login_required
@sensitive_post_parameters()
def delete_account(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    form = DeleteAccountForm(user, request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            delete_user(user)
        except Refusal as refusal:
            form.add_error(None, refusal.message)
        else:
            request.session.flush()
            messages.success(request, "Your account is deleted. Thank you for playing.")
            return redirect("/")
    return render(request, "accounts/delete.html", {"form": form})


def _destination(request: HttpRequest) -> str:
    address = request.POST.get("next") or request.GET.get("next", "")
    return (
        address
        if url_has_allowed_host_and_scheme(address, {request.get_host()}, request.is_secure())
        else "/"
    )


def _take_name(request: HttpRequest, form: NameForm) -> bool:
    if not form.is_valid():
        return False
    try:
        player = ensure_player(request, form.cleaned_data["name"])
        if not may_rename(player, None):
            rename(player, form.cleaned_data["name"])
    except ValidationError as error:
        form.add_error("name", error)
    except Refusal as refusal:
        form.add_error(None, refusal.message)
    else:
        messages.success(request, f"You're playing as {player.name}.")
    return not form.errors
