from dataclasses import dataclass
from typing import Any, cast

from django.contrib import admin
from django.db import transaction
from django.db.models import Count, Prefetch, Sum
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path, re_path
from django.views.decorators.http import require_POST

from accounts.models import Player, User
from accounts.moderation import log_action
from games.rules.collusion import Evidence
from games.rules.feeding import Rivalry
from games.staff.admin.pages import require
from games.staff.admin.reports import Report
from games.staff.models import Boosting
from leaderboards import boosting
from leaderboards.models import Meeting, Suspect, Suspicion
from leaderboards.strikes import results_together
from leaderboards.striking import confirm_and_strike, may_strike

MOST_LISTED = 100


@dataclass(frozen=True, slots=True)
class Tile:
    """An open suspicion. `others` are the rest of a pair, or the rivals who seem to feed `player`."""

    suspicion: Suspicion
    player: Player
    others: list[Suspect]
    # What all their lots together number, and what those that stand added to both sides' totals.
    lots: int
    gained: int

    @property
    def evidence(self) -> Evidence:
        return Evidence(*self.suspicion.evidence)

    @property
    def feeders(self) -> list[tuple[Player, Rivalry]]:
        return [(other.player, Rivalry(*other.evidence)) for other in self.others]

    @property
    def ids(self) -> str:
        return "-".join(map(str, [self.player.pk, *(other.player_id for other in self.others)]))


def open_tiles() -> list[Tile]:
    """The longest waiting first."""
    suspects = Prefetch("suspects", Suspect.objects.select_related("player").order_by("-is_held", "player"))
    waiting = Suspicion.objects.filter(cleared_at=None).order_by("opened_at").prefetch_related(suspects)
    named = {suspicion: list(suspicion.suspects.all()) for suspicion in waiting[:MOST_LISTED]}
    ids = {suspect.player_id for each in named.values() for suspect in each}
    met = Meeting.objects.filter(first__in=ids, second__in=ids).values_list("first", "second")
    together = {frozenset(row[:2]): row[2:] for row in met.annotate(Count("pk"), total=Sum("gained"))}
    tiles = []
    for suspicion, (first, *others) in named.items():
        sums = [together.get(frozenset((first.player_id, other.player_id)), (0, 0)) for other in others]
        tiles.append(Tile(suspicion, first.player, others, *map(sum, zip(*sums, strict=True))))
    return tiles


@admin.register(Boosting)
class BoostingAdmin(Report):
    template = "admin/auction/boosting.html"

    def figures(self, request: HttpRequest) -> dict[str, Any]:
        return {"tiles": open_tiles(), "days": boosting.LOOKS_BACK.days}

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view
        return [
            *super().get_urls(),
            re_path(r"^(?P<ids>[0-9-]{3,999})/strike/$", view(self.strike_view), name="strike_together"),
            path("<int:pk>/clear/", view(require_POST(self.clear_view)), name="clear_suspicion"),
        ]

    def strike_view(self, request: HttpRequest, ids: str) -> HttpResponse:
        """Strikes the lots that the first of these players has played with any of the others."""
        require(self.has_view_permission(request) and may_strike(request))
        one, *others = (get_object_or_404(Player, pk=int(pk or 0)) for pk in ids.split("-"))
        if not others or one in others:
            raise Http404
        names = ", ".join(other.name for other in others)
        what = f"Every public lot that {one} has played with {names}"
        log = [(one, f"Struck their lots with {names}")]
        log += [(other, f"Struck their lots with {one}") for other in others]
        question = confirm_and_strike(self, request, results_together(one, *others), what, log)
        return question or redirect("admin:staff_boosting_changelist")

    def clear_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        require(self.has_view_permission(request) and may_strike(request))
        suspicion = get_object_or_404(Suspicion, pk=pk)
        held = [suspect.player for suspect in suspicion.suspects.filter(is_held=True)]
        if not all(map(cast(User, request.user).outranks, held)):
            self.message_user(request, "Only a superuser can clear staff or their agents.", "warning")
        else:
            with transaction.atomic():
                for player in held if boosting.clear(suspicion) else ():
                    log_action(request, player, f"Cleared of boosting report {pk}.")
            self.message_user(request, f"Cleared: {', '.join(player.name for player in held)}.")
        return redirect("admin:staff_boosting_changelist")
