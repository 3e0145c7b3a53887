"""A group's combined standings.

A group that has played only for money ranks by total profit. Otherwise each contest gives points for a
player's place, since tokens are one table's score and never leave it. A game says what its contests are by
registering a function with `scorers` in its `group_play.py`. Without one, each finished game is a contest.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction

from django.db.models import Exists, OuterRef

from accounts.models import Player
from games.archive.models import FinishedGameQuerySet, FinishedSeat
from games.groups.models import Group, Member
from games.groups.results import finished_games
from games.rooms.concerns import Concern
from games.rooms.models import Seat

FIRST_PLACE_POINTS = 100


@dataclass(frozen=True, slots=True)
class Standing:
    place: int
    player_id: int
    name: str
    profit: int
    points: int


@dataclass(frozen=True, slots=True)
class Standings:
    rows: list[Standing]
    has_profit: bool
    by_points: bool


@dataclass(frozen=True, slots=True)
class Contest:
    """Players who are ranked against each other, by id. `profit` is in cents, for a game played for money."""

    places: Mapping[int, int]
    profit: Mapping[int, int] | None = None

    def among(self, player_ids: Container[int]) -> "Contest":
        """Without anyone else, and with the places closed up."""
        places = {pk: place for pk, place in self.places.items() if pk in player_ids}
        ranked = sorted(places.values())
        return replace(self, places={pk: ranked.index(place) + 1 for pk, place in places.items()})


scorers = Concern[Callable[[FinishedGameQuerySet], Iterable[Contest]]]("group_play")


def places_in_each_game(games: FinishedGameQuerySet) -> list[Contest]:
    places: defaultdict[object, dict[int, int]] = defaultdict(dict)
    seats = FinishedSeat.objects.filter(game__in=games)
    for game_id, player_id, place in seats.values_list("game", "player", "place"):
        if place:
            places[game_id][player_id] = place
    return [Contest(each) for each in places.values()]


def _seat_totals_in_each_round(group: Group) -> Iterator[Contest]:
    """For a game of rounds that stores nothing in the archive, and keeps its scores on its seats."""
    seats = Seat.objects.filter(room__group_table__round__group=group, rounds__gt=0, strategy="")
    rounds: defaultdict[int, dict[int, int]] = defaultdict(dict)
    rows = seats.filter(room__finished_games=None).values_list("room__group_table__round", "player", "total")
    for round_id, player_id, total in rows:
        rounds[round_id][player_id] = total
    for totals in rounds.values():
        ranked = sorted(totals.values(), reverse=True)
        yield Contest({pk: ranked.index(total) + 1 for pk, total in totals.items()}, totals)


def points_for(place: int, among: int) -> Fraction:
    """100 for first and 0 for last, evenly spaced, so that tables of any size are worth the same."""
    return Fraction(FIRST_PLACE_POINTS * (among - place), max(among - 1, 1))


def _those_who_played(group: Group) -> set[int]:
    """Someone who never made a move has no result, and so can't finish ahead of those who lost money."""
    finished = FinishedSeat.objects.filter(game__room=OuterRef("room"), player=OuterRef("player"))
    seats = Seat.objects.filter(Exists(finished), room__group_table__round__group=group, never_moved=False)
    return set(seats.values_list("player", flat=True))


def standings(group: Group) -> Standings:
    profit: Counter[int] = Counter()
    points: defaultdict[int, Fraction] = defaultdict(Fraction)
    played = _those_who_played(group)
    contests = [
        contest.among(played)
        for game_key in set(group.rounds.values_list("game", flat=True))
        for contest in (scorers.get(game_key) or places_in_each_game)(finished_games(group, game_key))
    ]
    contests += _seat_totals_in_each_round(group)
    for contest in contests:
        profit.update(contest.profit or {})
        for player_id, place in contest.places.items():
            points[player_id] += points_for(place, len(contest.places))
    has_profit = any(contest.profit is not None for contest in contests)
    by_points = any(contest.profit is None for contest in contests)

    members = group.members.exclude(status=Member.Status.REMOVED).values("player")
    names = dict(Player.objects.filter(pk__in=members).values_list("pk", "name"))
    scores = {pk: round(points[pk]) if by_points else profit[pk] for pk in names if pk in points}
    ranked = sorted(scores.values(), reverse=True)
    rows = [
        Standing(ranked.index(score) + 1, pk, names[pk], profit[pk], round(points[pk]))
        for pk, score in scores.items()
    ]
    rows.sort(key=lambda row: (row.place, row.name.casefold()))
    return Standings(rows, has_profit, by_points)
