"""A player's name where only plain text fits, such as a chart's legend or a sentence."""

from accounts.models import Player
from games.rules.room import PlayerView


def labelled(player: Player | PlayerView) -> str:
    return player.name if player.kind == Player.Kind.PERSON else f"{player.name} ({player.kind})"
