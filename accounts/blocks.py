"""Blocks between members. A block works both ways, and changes no game that has begun.

Ranked rivals are the site's choice, so a member has few blocks and can't switch them on and off. A lifted
block counts for another week, both against the limit and when a rival is chosen. Otherwise lifting one and
asking for a lot would show whose lot was waiting.
"""

from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.locking import locked
from accounts.models import Block, Player
from accounts.personal_data import declare
from games.rules.refusal import Refusal

LINGERS_FOR = timedelta(days=7)
FEWEST_ALLOWED, MOST_ALLOWED = 2, 20
MEMBERS_PER_BLOCK = 10
ACTIVE_WITHIN = timedelta(days=30)

declare(Block, "blocker", download="blocked__name made_at lifted_at")
declare(Block, "blocked", download="", withheld="Nobody is told who has blocked them.")


def blocked_between(one: Player, other: Player) -> bool:
    """Whether either has blocked the other."""
    return blocked_with(one).filter(pk=other.pk).exists()


def blocked_with(player: Player) -> QuerySet[Player]:
    """Everyone who blocks this player or is blocked by them. They can't challenge or notify each other."""
    return _other_sides(Block.objects.filter(lifted_at=None), player)


def kept_apart_from(player: Player) -> QuerySet[Player]:
    """Those whom the site must not choose as this player's rival."""
    return _other_sides(counting(), player)


def counting() -> QuerySet[Block]:
    return Block.objects.filter(Q(lifted_at=None) | Q(lifted_at__gt=timezone.now() - LINGERS_FOR))


def blocks_allowed() -> int:
    """Fewer in a small club, where a handful would leave only the rival that one wanted."""
    active = Player.objects.filter(user__is_active=True, seen_at__gt=timezone.now() - ACTIVE_WITHIN)
    return max(FEWEST_ALLOWED, active[: MOST_ALLOWED * MEMBERS_PER_BLOCK].count() // MEMBERS_PER_BLOCK)


def block(player: Player, other: Player) -> None:
    with locked(player, other):
        if other == player or not other.user_id:
            raise Refusal("not_a_member", "You can only block another member.")
        # Someone who is banned takes up no place.
        theirs = counting().filter(blocker=player, blocked__banned_at=None)
        if not theirs.filter(blocked=other).exists() and theirs.count() >= (allowed := blocks_allowed()):
            raise Refusal(
                "too_many_blocks",
                f"You can block {allowed} players at a time, and a lifted block counts for another "
                f"{LINGERS_FOR.days} days. If someone is troubling you, report them.",
            )
        player.blocks.update_or_create(blocked=other, defaults={"lifted_at": None})


def unblock(player: Player, other: Player) -> None:
    player.blocks.filter(blocked=other, lifted_at=None).update(lifted_at=timezone.now())


def _other_sides(blocks: QuerySet[Block], player: Player) -> QuerySet[Player]:
    return Player.objects.filter(
        Q(pk__in=blocks.filter(blocker=player).values("blocked"))
        | Q(pk__in=blocks.filter(blocked=player).values("blocker"))
    )
