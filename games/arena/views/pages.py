"""The list of competitions, a competition's page, and its tables."""

from collections import Counter
from collections.abc import Iterable
from http import HTTPStatus
from typing import Any
from zlib import crc32

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from accounts.models import Player
from accounts.visitors import current_player
from games.arena import deals, entries, holding, visibility
from games.arena.models import UNFINISHED, Competition, Deal, Entry, Status
from games.arena.parts import duplicate_of
from games.arena.seating import Place
from games.arena.views.actions import agents_of
from games.arena.views.shared import with_competition
from games.arena.views.standings import rows_of
from games.offline.ranking import FEWEST_DEALS_FOR_AN_INTERVAL
from games.rooms.game import Game, game_named
from games.rooms.web import pages as room_pages
from games.rooms.web.invites import invite_to

MOST_LISTED = 50
# Long enough for a reveal to play.
WATCH_SECONDS = 12


@require_safe
@never_cache
def index(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    listed = visibility.listed_for(player.pk if player else None)
    sections = {
        "Playing now and coming up": listed.filter(status__in=UNFINISHED).order_by("starts_at"),
        "Finished": listed.filter(status=Status.FINISHED).order_by("-starts_at"),
    }
    shown = {heading: _listing(competitions[:MOST_LISTED]) for heading, competitions in sections.items()}
    return render(
        request, "arena/index.html", {"sections": {key: rows for key, rows in shown.items() if rows}}
    )


def _listing(competitions: Iterable[Competition]) -> list[tuple[Competition, Game[Any], int]]:
    """Each with its number of agents: those now in it or, once it is over, in its standings."""
    listed = list(competitions)
    entered = Counter(
        Entry.objects.filter(entries.IS_PLAYING, competition__in=listed).values_list("competition", flat=True)
    )
    bots = set(Player.objects.filter(kind=Player.Kind.BOT).values_list("pk", flat=True))

    def agents(competition: Competition) -> int:
        ranked = {line["player_id"] for line in competition.standings} - bots
        return len(ranked) if competition.is_over and competition.standings else entered[competition.pk]

    return [(each, game_named(each.game), agents(each)) for each in listed]


@require_safe
@with_competition
def competition(request: HttpRequest, competition: Competition) -> HttpResponse:
    user = request.user
    context = {
        **_live_context(request, competition),
        "agents": agents_of(request),
        "my_entry": competition.entries.filter(owner=user.pk).first() if user.is_authenticated else None,
        "may_see_games": visibility.games_of(competition, current_player(request)).exists(),
        "shares_cards": deals.shares_cards(competition),
        "link": invite_to(request, request.path).url,
        "site_url": invite_to(request, "/").url.rstrip("/"),
    }
    return render(request, "arena/competition.html", context)


@require_safe
@with_competition
def live(request: HttpRequest, competition: Competition) -> HttpResponse:
    """The part of the page that changes. When the status changes, all of it does."""
    if request.GET.get("status") != competition.status:
        return HttpResponseClientRefresh()
    context = _live_context(request, competition)
    if request.GET.get("shown") == context["shown"]:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    return render(request, "arena/live.html", context)


def _live_context(request: HttpRequest, competition: Competition) -> dict[str, Any]:
    now = timezone.now()
    connected = entries.connected(competition, now)
    entered = [
        (entry, entry.agent_id in connected) for entry in entries.playing(competition).select_related("agent")
    ]
    tables = _tables(competition) if competition.status == Status.RUNNING else []
    is_due = competition.starts_at <= now
    facts = (competition.deals_played, competition.ranked_at, is_due, entered, tables)
    return {
        "competition": competition,
        "game": game_named(competition.game),
        "part": duplicate_of(competition.game),
        "rows": rows_of(competition),
        "deals_for_an_interval": FEWEST_DEALS_FOR_AN_INTERVAL,
        "entries": entered,
        "connected": sum(is_connected for _, is_connected in entered),
        "tables": tables,
        "is_due": is_due,
        "is_changing": not competition.is_over or competition.deals_ranked < competition.deals_played,
        # The page sends this back, so that it is redrawn only when something has changed.
        "shown": str(crc32(repr(facts).encode())),
        "may_manage": holding.may_manage(competition, current_player(request)),
    }


def _watchable_deal(competition: Competition) -> Deal | None:
    """The latest deal, or in a game that can't be watched live, the latest that is over."""
    dealt = competition.dealt.exclude(tables__room=None)
    if duplicate_of(competition.game).has_private_cards:
        dealt = dealt.exclude(results=None)
    return dealt.order_by("number").last()


def _tables(competition: Competition) -> list[tuple[int, list[Player]]]:
    if (deal := _watchable_deal(competition)) is None:
        return []
    lineups = {table.number: [Place(*each).player_id for each in table.places] for table in deal.tables.all()}
    players = Player.objects.in_bulk([pk for lineup in lineups.values() for pk in lineup])
    return [(number, [players[pk] for pk in lineup]) for number, lineup in lineups.items()]


@require_safe
@with_competition
def watch(request: HttpRequest, competition: Competition, number: int) -> HttpResponse:
    """A room lasts for one deal, so this shows the table's latest room, and reloads to follow it.

    In a game that can't be watched live, it leads to the table's latest replay.
    """
    deal = _watchable_deal(competition) if competition.status == Status.RUNNING else None
    codes = dict(deal.tables.values_list("number", "room")) if deal else {}
    if number not in codes:
        messages.info(request, "That table isn't playing now.")
        return redirect(competition)
    if duplicate_of(competition.game).has_private_cards:
        games = visibility.games_of(competition, current_player(request))
        if game := games.filter(room=codes[number]).first():
            return redirect(game)
    response = room_pages.room(request, codes[number])
    response["Refresh"] = str(WATCH_SECONDS)
    return response
