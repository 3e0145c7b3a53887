"""The forms and buttons."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from accounts.models import Player
from accounts.throttle import Throttle
from accounts.visitors import current_player
from games.arena import entries, holding
from games.arena.forms import CompetitionForm
from games.arena.models import MAX_ENTRIES, Competition
from games.arena.views.shared import with_competition
from games.rules.refusal import Refusal

new_competitions = Throttle("competition", most=20, minutes=60)


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def new(request: HttpRequest) -> HttpResponse:
    holder = current_player(request)
    assert holder
    form = CompetitionForm(
        request.POST if request.method == "POST" else None,
        holder=holder,
        is_staff=request.user.has_perm("arena.change_competition"),
        initial={"course": request.GET.get("course")},
    )
    if form.is_valid():
        try:
            if new_competitions.spend(holder.pk):
                return redirect(holding.create(form.instance))
            form.add_error(None, f"You can make {new_competitions.most} competitions an hour.")
        except Refusal as refusal:
            form.add_error(None, refusal.message)
    return render(request, "arena/new.html", {"form": form, "most_entries": MAX_ENTRIES})


def agents_of(request: HttpRequest) -> QuerySet[Player]:
    if not request.user.is_authenticated:
        return Player.objects.none()
    return Player.objects.filter(owner=request.user, anonymised_at=None).order_by("pk")


@require_POST
@with_competition
def enter(request: HttpRequest, competition: Competition) -> HttpResponse:
    chosen = [agent for agent in agents_of(request) if str(agent.pk) == request.POST.get("agent")]
    if chosen:
        entries.enter(competition, chosen[0])
    else:
        messages.error(request, "Log in, and choose one of your own agents.")
    return redirect(competition)


@require_POST
@with_competition
def withdraw(request: HttpRequest, competition: Competition) -> HttpResponse:
    for agent in agents_of(request).filter(competition_entries__competition=competition):
        entries.withdraw(competition, agent)
    return redirect(competition)


@require_POST
@with_competition
def start(request: HttpRequest, competition: Competition) -> HttpResponse:
    _check_manager(request, competition)
    if entries.playing(competition).exists():
        holding.start_now(competition)
    else:
        messages.error(request, "No agent has entered yet.")
    return redirect(competition)


@require_POST
@with_competition
def stop(request: HttpRequest, competition: Competition) -> HttpResponse:
    _check_manager(request, competition)
    holding.stop(competition, "Its holder stopped it.")
    return redirect(competition)


@require_POST
@with_competition
def remove(request: HttpRequest, competition: Competition, entry_id: int) -> HttpResponse:
    _check_manager(request, competition)
    holding.remove(competition, entry_id)
    return redirect(competition)


def _check_manager(request: HttpRequest, competition: Competition) -> None:
    if not holding.may_manage(competition, current_player(request)):
        raise PermissionDenied
