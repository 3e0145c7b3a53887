"""After the fault drill: did the site archive, rate and grade every game exactly once?"""

from collections import Counter
from collections.abc import Iterator

from accounts.models import Player
from games.archive.models import FinishedGame, FinishedSeat, FollowUp
from games.auction.models import Hand, Lot
from games.polyzoa import records
from games.study.models import Review
from leaderboards.models import PUBLIC_POOLS, Rating, RatingStep
from leaderboards.ratings import updating


def is_done() -> bool:
    return not FollowUp.objects.exists()


def faults() -> Iterator[str]:
    lots = Lot.objects.filter(revealed_at__isnull=False)
    ended = {*lots.values_list("pk", flat=True), *(table.pk for table in records.ended_tables())}
    if ended != set(FinishedGame.objects.values_list("pk", flat=True)):
        yield "The archive doesn't hold exactly the games that ended."
    people = FinishedSeat.objects.filter(player__kind=Player.Kind.PERSON).values_list("game", "seat")
    if ungraded := set(people) - set(Review.objects.values_list("finished", "seat")):
        yield f"{len(ungraded)} seats have no review."
    hands = Hand.objects.filter(lot__in=lots.filter(pool__in=PUBLIC_POOLS)).values_list("lot", "player")
    if Counter(hands) != Counter(RatingStep.objects.values_list("game", "player")):
        yield "The ratings don't hold exactly one step for each public hand."
    ratings = Rating.objects.order_by("pk").values_list("pk", "points", "lots")
    before = list(ratings)
    updating.rebuild()
    if before != list(ratings.all()):
        yield "The ratings differ from a rebuild."
