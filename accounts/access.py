"""A socket outlives the request that opened it, so a logout, ban or revoked token has to reach it."""

from django.db import transaction
from django.db.models import F
from django.dispatch import Signal

from accounts.models import Player
from games.rules.refusal import Refusal

# Sent after commit, with `player_id`.
access_changed = Signal()
# Sent after commit, with `player`, who was banned or deleted and should hold no seat.
player_removed = Signal()
# Sent after commit, with `player`, whose new name others should now see.
player_renamed = Signal()
# Sent inside the transaction, with `player`, a guest until now.
guest_signed_up = Signal()
# Sent inside one transaction, with `guest` and `player`, when a guest logs in to an account that exists.
# Each app moves the guest's rows to `player`, and merges them where `player` already has one.
guest_logged_in = Signal()
# Sent inside the transaction, with `player`: a deleted account, a deleted agent or an abandoned guest.
# The Player's row stays, without its name. Each app removes whatever else is personal.
player_anonymised = Signal()


def close_sockets(player: Player) -> None:
    """Close all of a player's sockets. Those that are still entitled reconnect by themselves."""
    Player.objects.filter(pk=player.pk).update(access_epoch=F("access_epoch") + 1)
    transaction.on_commit(lambda: access_changed.send(Player, player_id=player.pk))


def refuse_if_banned(player: Player) -> None:
    if player.banned_at:
        raise Refusal("banned", "The site's staff have banned you from playing.")
