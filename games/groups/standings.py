"""A group's combined standings.

A group that has played only the Auction ranks by total profit. Otherwise each round gives points for a
player's place, since tokens are one table's score and never leave it.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass
from fractions import Fraction

from accounts.models import Player
from games.groups.models import Group, Member
from games.polyzoa.models import Participant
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


def points_for(place: int, among: int) -> Fraction:
    """100 for first and 0 for last, evenly spaced, so that tables of any size are worth the same."""
    return Fraction(FIRST_PLACE_POINTS * (among - place), max(among - 1, 1))


def standings(group: Group) -> Standings:
    profit: Counter[int] = Counter()
    points: defaultdict[int, Fraction] = defaultdict(Fraction)

    auction_rounds: defaultdict[int, dict[int, int]] = defaultdict(dict)
    seats = Seat.objects.filter(room__group_table__round__group=group, rounds__gt=0, strategy="")
    for round_id, player_id, total in seats.values_list("room__group_table__round", "player", "total"):
        auction_rounds[round_id][player_id] = total
    for totals in auction_rounds.values():
        profit.update(totals)
        ranked = sorted(totals.values(), reverse=True)
        for player_id, total in totals.items():
            points[player_id] += points_for(ranked.index(total) + 1, len(ranked))

    placed = Participant.objects.filter(table__room__group_table__round__group=group, place__isnull=False)
    places = list(placed.values_list("table", "player", "place"))
    sizes = Counter(table for table, _, _ in places)
    for table, player_id, place in places:
        points[player_id] += points_for(place or 0, sizes[table])

    members = group.members.exclude(status=Member.Status.REMOVED).values("player")
    names = dict(Player.objects.filter(pk__in=members).values_list("pk", "name"))
    scores = {pk: round(points[pk]) if places else profit[pk] for pk in names if pk in points}
    ranked = sorted(scores.values(), reverse=True)
    rows = [
        Standing(ranked.index(score) + 1, pk, names[pk], profit[pk], round(points[pk]))
        for pk, score in scores.items()
    ]
    rows.sort(key=lambda row: (row.place, row.name.casefold()))
    return Standings(rows, has_profit=bool(auction_rounds), by_points=bool(places))
