"""The start, and the parts of a table's screen that are fetched only when wanted."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.visitors import current_player
from games.polyzoa.models import Table
from games.polyzoa.records import cleared_windows, ended_tables
from games.polyzoa.screens.books import fills_so_far
from games.polyzoa.screens.ladder import draw
from games.rooms import snapshots
from games.rooms.actions import act
from games.rooms.snapshots import current_view
from games.rooms.watching import check_may_watch
from games.rooms.web import views as room_views
from games.rules.books import analysis as books
from games.rules.books.record import restore_clearing
from games.rules.books.view import BooksView
from games.rules.polyzoa.proof import SendEntropy
from games.rules.refusal import Refusal
from games.rules.tickets import breakdown as tickets


@require_POST
def start(request: HttpRequest, code: str) -> HttpResponse:
    """The host's Start carries their entropy, since on a slow network it can arrive before the socket."""
    room = get_object_or_404(Table, room=code).room
    if player := current_player(request):
        # The table may have entropy from this player already, or have started.
        with suppress(Refusal):
            act(code, player.pk, room.phase, SendEntropy(request.POST.get("entropy", "")))
    return room_views.start(request, code=code)


@require_safe
@never_cache
def ladder(request: HttpRequest, code: str, window: int, book: str) -> HttpResponse:
    """A book of the latest clearing, as any watcher may see it."""
    get_object_or_404(Table, room=code)
    visitor = current_player(request)
    try:
        check_may_watch(code, visitor.pk if visitor else None)
    except Refusal:
        raise Http404 from None
    table = current_view(code, None).table
    clearing = table.clearing if isinstance(table, BooksView) else None
    trades = clearing.trades if clearing and clearing.window == window else ()
    trade = next((trade for trade in trades if trade.book == book), None)
    context: dict[str, object] = {"window": window, "trade": trade}
    if trade:
        context |= {"ladder": draw(trade), "fair": float(trade.quote.fair)}
    return render(request, "books/ladder.html", context)


@require_safe
@never_cache
def my_fills(request: HttpRequest, code: str) -> HttpResponse:
    get_object_or_404(Table, room=code, game="books", started_at__isnull=False)
    state, seat = _own_table(request, code)
    cards = state.table.cards
    windows = enumerate(cleared_windows(state.table))
    clearings = tuple(restore_clearing(window, cards[:turned]) for turned, window in windows)
    return HttpResponse(fills_so_far(replace(state, clearings=clearings), seat))


@require_safe
@never_cache
def skill_and_luck(request: HttpRequest, code: str) -> HttpResponse:
    game = get_object_or_404(ended_tables(), room=code).game
    split = (books if game == "books" else tickets).breakdown(*_own_table(request, code)).split
    # Luck takes the rounding, so that the two add up to the result.
    skill = round(split.skill)
    return render(request, "polyzoa/skill.html", {"skill": skill, "luck": split.result - skill})


def _own_table(request: HttpRequest, code: str) -> tuple[Any, int]:
    """The table's state, and the visitor's seat at it."""
    player, current = current_player(request), snapshots.load(code).current
    if player is None or current is None or player.pk not in current.play.lineup:
        raise Http404
    return current.play.state, current.play.lineup.index(player.pk)
