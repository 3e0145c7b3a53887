"""A group's combined standings.

A group that has played only for money ranks by total profit. Otherwise each contest gives points for a
player's place, since tokens are one table's score and never leave it. For a game that has a `Scorer`, a round
is one contest for the whole group. Without one, each finished game is a contest. A round counts
only for those who were at it.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from uuid import UUID

from django.db.models import QuerySet

from accounts.models import Player
from games.archive.models import FinishedGame, FinishedSeat
from games.groups.models import Group, Member
from games.groups.results import counted_seats, finished_games
from games.groups.scores import Scores, scorers, scores_of

FIRST_PLACE_POINTS = 100


@dataclass(frozen=True, slots=True)
class Standing:
    place: int
    player_id: int
    name: str
    profit: int
    points: int
    skill: int = 0
    table_places: Sequence[int | None] = ()


@dataclass(frozen=True, slots=True)
class Standings:
    rows: list[Standing]
    has_profit: bool
    by_points: bool
    has_skill: bool = False
    trims_gifts: bool = False


@dataclass(frozen=True, slots=True)
class Contest:
    """Players who are ranked against each other, by id. `profit` is in cents, for a game played for money."""

    places: Mapping[int, int]
    profit: Mapping[int, int] | None = None
    skill: Mapping[int, int] | None = None


def _ranked(scores: Mapping[int, int | Fraction]) -> dict[int, int]:
    best_first = sorted(scores.values(), reverse=True)
    return {player_id: best_first.index(score) + 1 for player_id, score in scores.items()}


def _contests(group: Group, game_key: str) -> Iterable[Contest]:
    games, scorer = finished_games(group, game_key), scorers.get(game_key)
    seats = counted_seats(games) if group.ranks_by_skill else FinishedSeat.objects.filter(game__in=games)
    if scorer and group.ranks_by_skill:
        scores = scores_of(games, scorer)
        return _each_round(seats.filter(game__in=scores), scores, in_money=scorer.in_money)
    if scorer and scorer.in_money:
        return _each_round(seats, None, in_money=True)
    placed = ({pk: place for pk, place in table.items() if place} for table in _places(seats))
    return [Contest(places) for places in placed if places]


def _each_round(
    seats: QuerySet[FinishedSeat], scores: Mapping[UUID, Scores] | None, *, in_money: bool
) -> Iterator[Contest]:
    """Without `scores`, each seat's own result is used.

    Skill is compared for each turn played, so that a table that stopped early costs its players nothing.
    """
    totals: defaultdict[int, Counter[int]] = defaultdict(Counter)
    turns: defaultdict[int, Counter[int]] = defaultdict(Counter)
    for round_id, game_id, seat, player_id, result in seats.exclude(player__kind=Player.Kind.BOT).values_list(
        "game__room__group_table__round", "game", "seat", "player", "score"
    ):
        score, played = (scores[game_id].by_seat[seat], scores[game_id].turns) if scores else (result, 1)
        if played:
            totals[round_id][player_id] += score
            turns[round_id][player_id] += played
    for round_id, total in totals.items():
        if in_money:
            yield Contest(_ranked(total), profit=total)
        else:
            per_turn = {pk: Fraction(skill, turns[round_id][pk]) for pk, skill in total.items()}
            yield Contest(_ranked(per_turn), skill=total)


def _table_places(group: Group) -> dict[int, list[int | None]]:
    """Each player's place at each table that was ranked by skill, in order. None where it gave no places."""
    keys = [game.key for game, scorer in scorers.all() if not scorer.in_money]
    places = defaultdict(list)
    games = FinishedGame.objects.filter(room__group_table__round__group=group, game__in=keys)
    for table in _places(counted_seats(games)):
        for player_id, place in table.items():
            places[player_id].append(place)
    return places


def _places(seats: QuerySet[FinishedSeat]) -> Iterator[dict[int, int | None]]:
    """For each game in order, the places of these seats by player, closed up over any that are left out."""
    by_game: defaultdict[UUID, dict[int, int | None]] = defaultdict(dict)
    for game_id, player_id, place in seats.order_by("game__ended_at").values_list("game", "player", "place"):
        by_game[game_id][player_id] = place
    for places in by_game.values():
        ranked = sorted(filter(None, places.values()))
        yield {pk: place and ranked.index(place) + 1 for pk, place in places.items()}


def points_for(place: int, among: int) -> Fraction:
    """100 for first and 0 for last, evenly spaced, so that tables of any size are worth the same."""
    return Fraction(FIRST_PLACE_POINTS * (among - place), max(among - 1, 1))


def standings(group: Group) -> Standings:
    profit: Counter[int] = Counter()
    skill: Counter[int] = Counter()
    points: defaultdict[int, Fraction] = defaultdict(Fraction)
    contests = [
        contest
        for game_key in set(group.rounds.values_list("game", flat=True))
        for contest in _contests(group, game_key)
    ]
    for contest in contests:
        profit.update(contest.profit or {})
        skill.update(contest.skill or {})
        for player_id, place in contest.places.items():
            points[player_id] += points_for(place, len(contest.places))
    has_profit = any(contest.profit is not None for contest in contests)
    by_points = any(contest.profit is None for contest in contests)
    has_skill = any(contest.skill is not None for contest in contests)
    table_places = _table_places(group) if has_skill else {}

    members = group.members.exclude(status=Member.Status.REMOVED).values("player")
    names = dict(Player.objects.filter(pk__in=members).values_list("pk", "name"))
    scores = {pk: round(points[pk]) if by_points else profit[pk] for pk in names if pk in points}
    rows = [
        Standing(place, pk, names[pk], profit[pk], round(points[pk]), skill[pk], table_places.get(pk, ()))
        for pk, place in _ranked(scores).items()
    ]
    rows.sort(key=lambda row: (row.place, row.name.casefold()))
    return Standings(rows, has_profit, by_points, has_skill, trims_gifts=group.ranks_by_skill)
