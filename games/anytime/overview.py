"""What waits for a member, and how they stand. Each function takes a fixed number of queries."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Prefetch, Q, QuerySet, Sum
from django.utils import timezone

from accounts.blocks import blocked_with
from accounts.models import Player
from games.anytime import lots
from games.anytime.models import Challenge, Hand
from games.rooms.models import Room
from games.rules.auction import anytime
from games.rules.room import RatingView
from leaderboards.boards import BoardLine, player_line
from leaderboards.models import Pool
from leaderboards.periods import Period
from leaderboards.ratings.reading import beside_names

# The reveals that a member has watched this lately make up their summary.
VISIT_LASTS = timedelta(hours=1)
RESULTS_LISTED = 10


@dataclass(frozen=True, slots=True)
class Waiting:
    reveals: list[Hand]
    # The nearest deadline comes first.
    moves: list[Hand]
    # The lots in which the member has locked in.
    on_others: list[Hand]
    # Those that the member has yet to answer.
    challenges: list[Challenge]
    lots_left: int

    @property
    def next_room(self) -> Room | None:
        return next((hand.room for hand in [*self.reveals, *self.moves]), None)


def waiting_for(player: Player) -> Waiting:
    hands = list(Hand.objects.filter(player=player, seen_at=None).described())
    in_play = sorted(
        (hand for hand in hands if hand.is_in_play), key=lambda hand: hand.room.due_at or hand.dealt_at
    )
    offers = Challenge.objects.filter(rival=player).out().exclude(challenger__in=blocked_with(player))
    return Waiting(
        reveals=[hand for hand in hands if hand.game_id],
        moves=[hand for hand in in_play if hand.is_my_move],
        on_others=[hand for hand in in_play if not hand.is_my_move],
        challenges=list(offers.select_related("challenger")),
        lots_left=anytime.lots_left(*lots.allowance_used(player)),
    )


@dataclass(frozen=True, slots=True)
class Summary:
    # These three cover the ranked reveals that the member has just watched. A challenge has its own score.
    lots: int
    profit: int
    rating_change: int
    rating: RatingView
    board: BoardLine | None
    latest: list[Hand]


def summary_of(player: Player) -> Summary:
    seen = Hand.objects.filter(player=player).exclude(seen_at=None)
    just_now = list(seen.filter(challenge=None, seen_at__gt=timezone.now() - VISIT_LASTS).described())
    steps = player.rating_steps.filter(game__in=[hand.game_id for hand in just_now])
    return Summary(
        lots=len(just_now),
        profit=sum(hand.profit or 0 for hand in just_now),
        rating_change=steps.aggregate(total=Sum("change", default=0))["total"],
        rating=beside_names([player.pk])[player.pk],
        board=player_line(player, Pool.RANKED, Period.this_month()),
        latest=list(seen.described().order_by("-seen_at")[:RESULTS_LISTED]),
    )


@dataclass(frozen=True, slots=True)
class Score:
    """A challenge as one of its two members sees it. The totals leave out unwatched reveals."""

    challenge: Challenge
    other: Player | None
    hands: Sequence[Hand]

    @property
    def mine(self) -> int:
        return sum(hand.profit or 0 for hand in self.hands if hand.seen_at)

    @property
    def theirs(self) -> int:
        return sum(hand.rivals_profit or 0 for hand in self.hands if hand.seen_at)

    @property
    def is_final(self) -> bool:
        unseen = [hand for hand in self.hands if not hand.seen_at and (hand.is_in_play or hand.game_id)]
        return self.challenge.answer == Challenge.Answer.ACCEPTED and not unseen


def scores(challenges: QuerySet[Challenge], player: Player) -> list[Score]:
    mine = Prefetch("hands", Hand.objects.filter(player=player).described())
    return [
        Score(each, each.rival if each.challenger == player else each.challenger, list(each.hands.all()))
        for each in challenges.select_related("challenger", "rival").prefetch_related(mine)
    ]


def challenges_of(player: Player) -> list[Score]:
    """Those that are unfinished, and the latest that were accepted."""
    all_theirs = Challenge.objects.of(player).order_by("-created_at")
    all_theirs = all_theirs.exclude(answer="", challenger__in=blocked_with(player))
    latest = all_theirs.filter(answer=Challenge.Answer.ACCEPTED).values("pk")[:RESULTS_LISTED]
    return scores(
        all_theirs.filter(Q(pk__in=all_theirs.unfinished().values("pk")) | Q(pk__in=latest)), player
    )
