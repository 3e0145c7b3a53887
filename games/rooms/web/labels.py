"""How players are named on a screen. Bots and agents are marked wherever they appear."""

from collections.abc import Iterable

from accounts.models import Player
from games.rooms.web.jinja import macro
from games.rules.room import PlayerView


def labelled(player: Player | PlayerView) -> str:
    """A name where only plain text fits, such as a chart's legend or a sentence."""
    return player.name if player.kind == Player.Kind.PERSON else f"{player.name} ({player.kind})"


def label(player: PlayerView) -> str:
    """The badge that follows a name. Most players have none, and are spared the macro."""
    return "" if player.kind == "person" else macro("rooms/label.jinja#label")(player)


def initials(names: Iterable[str]) -> tuple[str, ...]:
    """A short mark for each player at a table, no two alike: Ada, Steady and Sharp are A, St and Sh."""
    starts = [name[:2].strip().capitalize() for name in names]
    letters = [start[:1] for start in starts]
    marks = []
    for seat, (letter, start) in enumerate(zip(letters, starts, strict=True), start=1):
        if letters.count(letter) == 1:
            marks.append(letter)
        else:
            marks.append(start if starts.count(start) == 1 else f"{letter}{seat}")
    return tuple(marks)
