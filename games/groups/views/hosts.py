"""The host's desk, the projector's screen and the debrief."""

from dataclasses import astuple, fields
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from accounts.models import Player
from accounts.visitors import current_player, ensure_player
from games.groups import membership, results, rounds
from games.groups.debrief import sections
from games.groups.forms import NewGroupForm, RoundForm
from games.groups.models import MAX_MEMBERS, Group
from games.groups.progress import progress
from games.groups.standings import standings
from games.groups.views.shared import host_view
from games.rooms.game import game_named
from games.rooms.models import Room, Stage
from games.rooms.web.invites import invite_to
from games.rules.refusal import Refusal
from games.rules.spreadsheet import write_csv


def new(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return _create(request)
    return _new_page(request, NewGroupForm())


@login_required
def _create(request: HttpRequest) -> HttpResponse:
    form = NewGroupForm(request.POST)
    if form.is_valid():
        try:
            return redirect(membership.create_group(ensure_player(request), **form.cleaned_data))
        except Refusal as refusal:
            form.add_error(None, refusal.message)
    return _new_page(request, form)


def _new_page(request: HttpRequest, form: NewGroupForm) -> HttpResponse:
    player = current_player(request)
    hosted = player.hosted_groups.order_by("-active_at")[:10] if player else ()
    return render(request, "groups/new.html", {"form": form, "hosted": hosted, "limit": MAX_MEMBERS})


def live_table(group: Group, player: Player | None) -> Room | None:
    rooms = Room.objects.filter(group_table__round__group=group, seats__player=player)
    return rooms.exclude(stage=Stage.ENDED).first()


def to_new_table(request: HttpRequest, table: Room | None) -> HttpResponse | None:
    """A polling page names the table that it knew of, so that it is sent only to a newly dealt one."""
    if table and table.code != request.GET.get("table"):
        return HttpResponseClientRedirect(table.get_absolute_url())
    return None


def _context(request: HttpRequest, group: Group) -> dict[str, Any]:
    round_ = group.latest_round()
    tables = progress(round_) if round_ else []
    players = group.players()
    board = standings(group)
    return {
        "group": group,
        "game": game_named(group.game),
        "round": round_,
        "tables": tables,
        "is_running": any(table.room.stage != Stage.ENDED for table in tables),
        "players": players,
        "away": [player for table in tables for player in table.away if player in players],
        "host_plays": group.host in players,
        "table": live_table(group, group.host) if group.host in players else None,
        "standings": board,
        "rows": board.rows,
        "invite": invite_to(request, group.get_absolute_url()),
        "code_page": invite_to(request, reverse("groups:enter_code")).url.split("://")[1].rstrip("/"),
        "limit": MAX_MEMBERS,
    }


@host_view
def desk(request: HttpRequest, group: Group) -> HttpResponse:
    form = RoundForm(group, request.POST if request.method == "POST" else None)
    if form.is_valid():
        rounds.start_round(group, **form.cleaned_data)
        return redirect(live_table(group, group.host) or group)
    return render(request, "groups/desk.html", {**_context(request, group), "form": form})


@host_view
def desk_status(request: HttpRequest, group: Group) -> HttpResponse:
    context = _context(request, group)
    return to_new_table(request, context["table"]) or render(request, "groups/desk.html#status", context)


@require_POST
@host_view
def control(request: HttpRequest, group: Group) -> HttpResponse:
    if removed := request.POST.get("remove"):
        for player in group.players():
            if str(player.pk) == removed:
                membership.leave(group, player, removed=player != group.host)
    match request.POST.get("do"):
        case "pause" | "resume" as order:
            rounds.set_paused(group, order == "pause")
        case "end_round":
            rounds.end_round(group)
        case "finish":
            rounds.finish(group)
    return redirect(group)


@host_view
def screen(request: HttpRequest, group: Group, template: str = "groups/screen.html") -> HttpResponse:
    return render(request, template, _context(request, group))


@host_view
def debrief(request: HttpRequest, group: Group) -> HttpResponse:
    context = {"group": group, "sections": sections(group), "exports": results.exports.parts()}
    return render(request, "groups/debrief.html", context)


@host_view
def download(request: HttpRequest, group: Group, name: str) -> HttpResponse:
    by_name = {export.name: (game, export) for game, export in results.exports.all()}
    if name not in by_name:
        raise Http404
    game, export = by_name[name]
    header = [field.name for field in fields(export.row_type)]
    return HttpResponse(
        write_csv([header, *map(astuple, results.rows_of(group, game.key, export))]),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="burncard-{group.code}-{name}.csv"'},
    )
