"""Bans and deleted accounts. A Player's row always stays, so that every game it was in stays whole."""

from functools import partial

from django.db import transaction
from django.utils import timezone

from accounts.access import close_sockets, player_anonymised, player_removed
from accounts.models import AgentToken, Player


@transaction.atomic
def ban(player: Player) -> None:
    """Stop a player from playing. Their agents' tokens don't work while the ban lasts."""
    household = _lock_with_agents(player)
    player.banned_at = player.banned_at or timezone.now()
    player.save(update_fields=["banned_at"])
    for member in household:
        member.refresh_from_db()
        _send_away(member)


def unban(player: Player) -> None:
    player.banned_at = None
    player.save(update_fields=["banned_at"])


@transaction.atomic
def anonymise(player: Player) -> None:
    """Take the name off a player and their agents, for good. Deleting a User does this."""
    for member in _lock_with_agents(player):
        noun = "agent" if member.kind == Player.Kind.AGENT else "player"
        member.name, member.name_key = f"Former {noun} {member.pk}", f"former:{member.pk}"
        member.anonymised_at = timezone.now()
        member.user = member.owner = None
        member.time_zone, member.chose_time_zone = "", False
        member.save()
        AgentToken.objects.filter(agent=member).delete()
        member.barred_names.all().delete()
        player_anonymised.send(Player, player=member)
        _send_away(member)


def _lock_with_agents(player: Player) -> list[Player]:
    # In order of id, as a reveal locks them.
    return list(player.household().order_by("pk").select_for_update(no_key=True))


def _send_away(player: Player) -> None:
    close_sockets(player)
    transaction.on_commit(partial(player_removed.send, Player, player=player))
