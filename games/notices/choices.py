"""How a member wants each kind of notice sent."""

from collections.abc import Collection

from accounts.locking import locked
from accounts.models import Player
from accounts.this_site import mail_works
from games.notices.models import Choice, Mailbox
from games.notices.telling import Kind, kinds


def channels() -> list[str]:
    return ["site", "mail", "push"] if mail_works() else ["site", "push"]


def choices_of(player: Player) -> dict[Kind, Choice]:
    stored = {choice.kind: choice for choice in player.notice_choices.all()}
    is_staff = bool(player.user and player.user.is_staff)
    offered = [kind for kind in kinds.values() if is_staff or not kind.is_for_staff]
    offered.sort(key=lambda kind: (kind.is_for_staff, kind.label))
    return {kind: stored.get(kind.key) or kind.default_choice() for kind in offered}


def choose(player: Player, ticked: Collection[str]) -> None:
    """`ticked` holds names such as "move:mail". Turning a channel off also stops what is waiting for it."""
    with locked(player):
        for kind, choice in choices_of(player).items():
            for channel in channels():
                setattr(choice, channel, f"{kind.key}:{channel}" in ticked)
            choice.player = player
            choice.save()
        choices = player.notice_choices.values("kind")
        player.notices.filter(kind__in=choices.filter(mail=False)).exclude(mail_at=None).update(mail_at=None)
        player.notices.filter(kind__in=choices.filter(push=False)).exclude(push_at=None).update(push_at=None)


def set_unsubscribed(player: Player, is_unsubscribed: bool) -> None:
    with locked(player):
        Mailbox.objects.update_or_create(player=player, defaults={"is_unsubscribed": is_unsubscribed})
