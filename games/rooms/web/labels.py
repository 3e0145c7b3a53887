"""Bots and agents are marked wherever they are named."""

from accounts.models import Player
from games.rooms.web.jinja import macro
from games.rules.room import PlayerView


def labelled(player: Player | PlayerView) -> str:
    """A name where only plain text fits, such as a chart's legend or a sentence."""
    return player.name if player.kind == Player.Kind.PERSON else f"{player.name} ({player.kind})"


def label(player: PlayerView) -> str:
    """The badge that follows a name. Most players have none, and are spared the macro."""
    return "" if player.kind == "person" else macro("rooms/label.jinja#label")(player)
