"""The page on which staff read what a strike will change, and give their reason for it."""

from collections.abc import Iterable
from typing import Any, cast

from django.contrib.admin import ModelAdmin
from django.db import transaction
from django.db.models import Model
from django.http import HttpRequest, HttpResponse
from django.template.defaultfilters import pluralize

from accounts.models import Player, User
from accounts.moderation import ask_why, given_reason, log_action
from games.rules.money import dollars
from leaderboards import strikes
from leaderboards.models import EntryQuerySet


def may_strike(request: HttpRequest) -> bool:
    """A strike adds entries, so it takes the permission to add them."""
    return request.user.has_perm("leaderboards.add_entry")


def outranks_all(admin: ModelAdmin[Any], request: HttpRequest, players: Iterable[Player]) -> bool:
    """If not, it tells the user whose results are not theirs to change."""
    user = cast(User, request.user)
    if staff := ", ".join(player.name for player in players if not user.outranks(player)):
        message = (
            f"Nothing was changed. Only a superuser can change the results of staff or their agents: {staff}."
        )
        admin.message_user(request, message, "warning")
    return not staff


def confirm_and_strike(
    admin: ModelAdmin[Any],
    request: HttpRequest,
    entries: EntryQuerySet,
    what: str,
    log: Iterable[tuple[Model, str]],
) -> HttpResponse | None:
    """Gives the page that asks, or None once it is answered. `log` holds each line's subject and words."""
    losses = strikes.losses(entries)
    if not outranks_all(admin, request, (loss.player for loss in losses)):
        return None
    if (reason := given_reason(request)) is None:
        effect = f"{what}: {_summary(entries, losses)}"
        return ask_why(admin, request, "Strike from the boards", list(map(_describe, losses)), effect)
    with transaction.atomic():
        if struck := strikes.strike(entries, reason):
            for subject, words in log:
                log_action(request, subject, f"{words} from the boards: {reason}")
    advice = " You can undo this under Strikes." if struck else ""
    admin.message_user(request, f"Results struck: {struck:,}.{advice}")
    return None


def _summary(entries: EntryQuerySet, losses: list[strikes.Loss]) -> str:
    if not losses:
        return "no result counts for a board, so this would change nothing."
    lots = entries.unstruck().values("lot_id").distinct().count()
    text = f"{lots:,} in all. The players below lose these results, on the boards and in their ratings."
    if rivals := strikes.rivals_in(entries):
        text += f" Rivals at the same tables ({rivals:,}) keep their results and their rated lots."
    at_risk = sum(bool(loss.rated_lots and loss.is_on_ratings_list) for loss in losses)
    text += f" Up to {at_risk:,} will leave" if at_risk else " None of those below will leave"
    return f"{text} the ratings list. The records stay, and you can undo this later."


def _describe(loss: strikes.Loss) -> str:
    profit = dollars(loss.profit, signed=True)
    text = f"{loss.player} loses {loss.results:,} result{pluralize(loss.results)} worth {profit}"
    if loss.rated_lots:
        text += f", and {loss.rated_lots:,} of {loss.rated_lots_before:,} rated lots"
        if loss.is_on_ratings_list:
            verb = "leave" if loss.rated_lots == loss.rated_lots_before else "may leave"
            text += f". They {verb} the ratings list"
    return f"{text}."
