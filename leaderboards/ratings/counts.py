"""How many listed players have each rating, so that a rank is a short sum and not a count of everyone above.

A rating is counted while its `listed_until` is set. Call the writers here only under the ratings' lock.
"""

from collections import Counter
from collections.abc import Iterable
from datetime import datetime

from django.db.models import Count

from leaderboards.models import Rating, RatingCount


def by_points(pool: str, now: datetime) -> dict[int, int]:
    """Highest first. It leaves out those whose time on the list has run out since the job last looked."""
    stored = RatingCount.objects.filter(pool=pool, players__gt=0).order_by("-points")
    lapsed = Rating.objects.filter(pool=pool, listed_until__lte=now).values_list("points", flat=True)
    return dict(Counter(dict(stored.values_list("points", "players"))) - Counter(lapsed))


def move(before: Iterable[Rating], after: Iterable[Rating]) -> None:
    changes: Counter[tuple[str, int]] = Counter()
    for ratings, step in ((before, -1), (after, 1)):
        for rating in ratings:
            if rating.listed_until:
                changes[rating.pool, rating.points] += step
    for count in RatingCount.objects.filter(points__in={points for _, points in changes}):
        changes[count.pool, count.points] += count.players
    RatingCount.objects.bulk_create(
        [
            RatingCount(pool=pool, points=points, players=players)
            for (pool, points), players in changes.items()
        ],
        update_conflicts=True,
        unique_fields=["pool", "points"],
        update_fields=["players"],
    )


def recount() -> None:
    listed = Rating.objects.exclude(listed_until=None).values("pool", "points").annotate(players=Count("*"))
    RatingCount.objects.all().delete()
    RatingCount.objects.bulk_create(RatingCount(**row) for row in listed)
