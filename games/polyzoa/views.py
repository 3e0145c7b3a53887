"""The rematch, and the parts of a table's screen that are fetched only when wanted."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.visitors import current_player
from games.polyzoa import tables
from games.polyzoa.books import BooksVariant
from games.polyzoa.models import Table
from games.polyzoa.records import ended_tables
from games.polyzoa.rematch import rematch
from games.polyzoa.screens.ladder import draw
from games.polyzoa.tickets import TicketsVariant
from games.rooms.snapshots import current_view
from games.rooms.watching import check_may_watch
from games.rooms.web.views import explains_refusals
from games.rules.books import analysis as books
from games.rules.books.view import BooksView
from games.rules.refusal import Refusal
from games.rules.tickets import breakdown as tickets


@require_POST
@explains_refusals
def play_again(request: HttpRequest, code: str) -> HttpResponse:
    get_object_or_404(Table, room=code)
    if player := current_player(request):
        return redirect(rematch(code, player))
    raise Refusal("not_seated", "A rematch is for those who played at this table.")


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
    context = {"trade": trade, "ladder": draw(trade), "fair": float(trade.quote.fair)} if trade else {}
    return render(request, "books/ladder.html", {"window": window, **context})


@require_safe
@never_cache
def skill_and_luck(request: HttpRequest, code: str) -> HttpResponse:
    stored = tables.read(get_object_or_404(ended_tables(), room=code))
    player = current_player(request)
    if player is None or player.pk not in stored.lineup:
        raise Http404
    seat = stored.lineup.index(player.pk)
    if stored.row.game == "books":
        split = books.breakdown(BooksVariant().restore(stored, whole=True), seat).split
    else:
        split = tickets.breakdown(TicketsVariant().restore(stored, whole=True), seat).split
    # Luck takes the rounding, so that the two add up to the result.
    skill = round(split.skill)
    return render(request, "polyzoa/skill.html", {"skill": skill, "luck": split.result - skill})
