"""Works out a competition's standings from its finished deals, and stores them."""

from dataclasses import asdict, dataclass
from datetime import datetime, timedelta

from django.utils import timezone

from accounts.models import Player
from games.arena import entries
from games.arena.models import Competition
from games.offline.ranking import Result, standings

SHORTEST_GAP = timedelta(seconds=2)
# Every pair of players is compared on every deal. This many comparisons buy a second between updates.
COMPARISONS_A_SECOND = 100_000


@dataclass(frozen=True, slots=True)
class Line:
    """`score` is the mean lead a deal over those in the same seat, and `margin` is half of its 95% interval.

    The true place may be anywhere from `best_place` to `worst_place`. `missed` counts the deals in which
    the agent made no move, or a turn failed.
    """

    player_id: int
    place: int
    best_place: int
    worst_place: int
    score: float
    margin: float | None
    deals: int
    missed: int


def update(competition: Competition) -> None:
    """Slow for a large competition, so call it with no lock held."""
    dealt = list(competition.dealt.exclude(results=None).values_list("number", "results", "absent"))
    results = [
        Result(player, number, seat, score) for number, rows, _ in dealt for player, seat, score in rows or ()
    ]
    played = Player.objects.filter(pk__in={result.entry for result in results})
    ranked = [
        *played.filter(pk__in=entries.playing(competition).values("agent")).order_by("pk"),
        *played.filter(kind=Player.Kind.BOT).order_by("pk"),
    ]
    failed = {agent: set(deals) for agent, deals in competition.entries.values_list("agent", "failed_deals")}
    lines = [
        Line(
            player_id=standing.entry,
            place=standing.place,
            best_place=standing.best_place,
            worst_place=standing.worst_place,
            score=standing.score.mean,
            margin=standing.score.margin,
            deals=standing.deals,
            missed=sum(
                standing.entry in absent or number in failed.get(standing.entry, ())
                for number, _, absent in dealt
            ),
        )
        for standing in standings([player.pk for player in ranked], results)
    ]
    # Another process may have stored later standings meanwhile.
    Competition.objects.filter(pk=competition.pk, deals_ranked__lte=len(dealt)).update(
        standings=[asdict(line) for line in lines], deals_ranked=len(dealt), ranked_at=timezone.now()
    )


def is_due(competition: Competition, now: datetime) -> bool:
    if competition.deals_ranked == competition.deals_played:
        return False
    if competition.is_over or competition.ranked_at is None:
        return True
    comparisons = len(competition.standings) ** 2 * competition.deals_played
    return now - competition.ranked_at >= max(
        SHORTEST_GAP, timedelta(seconds=comparisons / COMPARISONS_A_SECOND)
    )


def lines_of(competition: Competition) -> list[tuple[Line, Player]]:
    lines = [Line(**fields) for fields in competition.standings]
    players = Player.objects.in_bulk([line.player_id for line in lines])
    return [(line, players[line.player_id]) for line in lines]
