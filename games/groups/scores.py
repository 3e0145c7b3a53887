"""What each finished game is worth in a group's standings.

A game registers a `Scorer` in its `group_play.py`.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple
from uuid import UUID

from games.archive.models import GAMES_AT_A_TIME, FinishedGameQuerySet
from games.groups.models import Score
from games.rooms.concerns import Concern
from games.rules.records import Record


class Scores(NamedTuple):
    """Each seat's score. `turns` is how far the game got, for a game that can stop early."""

    by_seat: Sequence[int]
    turns: int = 1


@dataclass(frozen=True)
class Scorer:
    """Scores in money are cents, and add up over a round. Others are skill, in the game's own unit."""

    score: Callable[[Record], Scores]
    in_money: bool = False


scorers = Concern[Scorer]("group_play")


def scores_of(games: FinishedGameQuerySet, scorer: Scorer) -> dict[UUID, Scores]:
    """Each game is scored once and stored, so a later change of rule can't reorder a class."""
    unscored = games.filter(group_score=None).with_players().iterator(GAMES_AT_A_TIME)
    new = [Score(game=game, **scorer.score(game.record)._asdict()) for game in unscored]
    Score.objects.bulk_create(new, ignore_conflicts=True)
    stored = Score.objects.filter(game__in=games).values_list("game", "by_seat", "turns")
    return {game_id: Scores(by_seat, turns) for game_id, by_seat, turns in stored}
