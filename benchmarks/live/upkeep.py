"""After the fault drill: did the site rate and grade every game exactly once?"""

from collections import Counter
from collections.abc import Iterator

from accounts.models import Player
from games.archive.models import FinishedSeat, FollowUp
from games.auction.models import Lot
from games.study.models import Review
from leaderboards.models import PUBLIC_POOLS, Rating, RatingStep
from leaderboards.ratings import updating


def is_done() -> bool:
    return not FollowUp.objects.exists()


def faults() -> Iterator[str]:
    people = FinishedSeat.objects.filter(player__kind=Player.Kind.PERSON).values_list("game", "seat")
    if ungraded := set(people) - set(Review.objects.values_list("finished", "seat")):
        yield f"{len(ungraded)} seats have no review."
    lots = Lot.objects.filter(pool__in=PUBLIC_POOLS).values("pk")
    hands = FinishedSeat.objects.filter(game__in=lots).values_list("game", "player")
    if Counter(hands) != Counter(RatingStep.objects.values_list("game", "player")):
        yield "The ratings don't hold exactly one step for each public hand."
    ratings = Rating.objects.order_by("pk").values_list("pk", "points", "lots")
    before = list(ratings)
    updating.rebuild()
    if before != list(ratings.all()):
        yield "The ratings differ from a rebuild."
