"""The Auction on a player's profile: their career, and the list of their lots."""

from collections.abc import Mapping, Sequence
from uuid import UUID

from django.template.loader import render_to_string

from games.archive.models import FinishedGame
from games.auction.career import Career, career_of
from games.auction.models import Lot
from games.charts.lines import Line, LineChart
from games.study.profile import History, Visit, histories, money_chart, summaries
from games.study.trends import FEWEST_GAMES_FOR_A_TREND


class LotHistory(History):
    key = "lots"
    title = "Auction lots"
    result_template = "auction/profile/result.html"

    def details(self, games: Sequence[FinishedGame]) -> Mapping[UUID, Lot]:
        return Lot.objects.in_bulk([game.pk for game in games])

    def heading(self, game: FinishedGame, details: Lot) -> str:
        return details.category


def summarise(visit: Visit) -> str:
    career = career_of(visit.player, Lot.objects.filter(pk__in=visit.games.values("pk")))
    context = {
        "player": visit.player,
        "is_me": visit.is_me,
        "career": career,
        "luck_chart": _luck_chart(career),
        "lots_to_a_trend": FEWEST_GAMES_FOR_A_TREND - career.played + career.ungraded,
    }
    return render_to_string("auction/profile/career.html", context) if career.played else ""


def _luck_chart(career: Career) -> LineChart:
    counts, skill, luck = zip(*career.running, strict=True)
    labels = [f"Lot {count:,}" if count else "Start" for count in counts]
    return money_chart(
        "Skill and luck so far, lot by lot",
        labels,
        [Line("Skill", skill, 0), Line("Luck", luck, 1)],
    )


histories.register("auction", LotHistory())
summaries.register("auction", summarise)
