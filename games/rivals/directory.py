"""Finding a member, and how two players have done against each other."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet, Sum

from accounts.blocks import blocked_with
from accounts.lookalikes import skeleton
from accounts.models import Player
from games.archive.access import with_private_reviews
from games.archive.models import FinishedGame, FinishedSeat, Visibility
from games.rivals import online
from games.rooms.game import Game, all_games

MOST_LISTED = 30
# Recent rivals are those of this many games.
RECENT_GAMES = 100


@dataclass(frozen=True, slots=True)
class Score:
    """How often I scored more than my rival at one game, the same, and less, and our totals."""

    game: Game[Any]
    ahead: int
    level: int
    behind: int
    mine: int
    theirs: int


def seen_by(viewer: Player) -> QuerySet[Player]:
    """Every member, with `is_here`. Two who have a block between them never see each other online."""
    is_here = online.members().filter(online.is_online(), pk=OuterRef("pk"))
    return online.members().annotate(is_here=Exists(is_here.exclude(pk__in=blocked_with(viewer))))


def named(text: str, viewer: Player) -> QuerySet[Player]:
    """Case, accents and spacing don't matter. The very name comes first, and then those who are here."""
    key = skeleton(text)
    matches = Q(name__icontains=text) | (Q(name_key__contains=key) if key else Q())
    found = seen_by(viewer).filter(matches).alias(is_exact=Q(name_key=key))
    return found.order_by("-is_exact", "-is_here", "name")[:MOST_LISTED]  # type: ignore[misc]


def here_now(viewer: Player) -> QuerySet[Player]:
    others = seen_by(viewer).exclude(pk=viewer.pk).exclude(pk__in=blocked_with(viewer))
    return others.filter(online.is_online()).order_by("name")[:MOST_LISTED]


def recent_rivals(viewer: Player) -> QuerySet[Player]:
    games = _own_seats(viewer).order_by("-pk").values("game")[:RECENT_GAMES]
    rivals = FinishedSeat.objects.filter(game__in=games).exclude(player=viewer).values("player")
    found = seen_by(viewer).filter(pk__in=rivals).exclude(pk__in=blocked_with(viewer))
    return found.order_by("name")[:MOST_LISTED]


def head_to_head(viewer: Player, rival: Player) -> list[Score]:
    """Only the archive is read, so an anytime lot counts once it is revealed."""
    together = (
        _own_seats(viewer)
        .filter(game__seats__player=rival, game__seats__took_part=True)
        .alias(rivals_score=F("game__seats__score"))
    )
    rows = together.values("game__game").annotate(
        ahead=Count("pk", filter=Q(score__gt=F("rivals_score"))),
        level=Count("pk", filter=Q(score=F("rivals_score"))),
        behind=Count("pk", filter=Q(score__lt=F("rivals_score"))),
        mine=Sum("score"),
        theirs=Sum("rivals_score"),
    )
    by_game: dict[str, dict[str, Any]] = {row["game__game"]: dict(row) for row in rows.order_by()}
    return [
        Score(game, row["ahead"], row["level"], row["behind"], row["mine"], row["theirs"])
        for game in all_games()
        if (row := by_game.get(game.key))
    ]


def _own_seats(viewer: Player) -> QuerySet[FinishedSeat]:
    """A lesson is left out, as it is from a classmate's profile."""
    return (
        viewer.finished_seats.filter(took_part=True, game__status=FinishedGame.Status.FINISHED)
        .exclude(game__visibility=Visibility.HIDDEN)
        .exclude(Exists(with_private_reviews(viewer).filter(pk=OuterRef("game"))))
    )
