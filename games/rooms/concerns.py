"""Lets shared code ask each game for its own part of a feature, without naming any game."""

from typing import Any, Generic, TypeVar

from django.utils.module_loading import autodiscover_modules

from games.rooms.game import Game, all_games

Part = TypeVar("Part")


class Concern(Generic[Part]):
    """One thing that an app needs from each game, such as a replay.

    The app declares it:                  replays = Concern[type[Replay]]("replay")
    A game fills it, in its `replay.py`:  replays.register("dice", DiceReplay)
    The app asks for a game's part:       replays.get(room.game)

    The module of that name is imported from every installed app on first use, as Django does with
    `admin.py`. A game need not fill a concern, so the app must cope with a missing part.
    """

    def __init__(self, module: str) -> None:
        self._module = module
        self._parts: dict[str, Part] = {}
        self._looked_for: set[str] = set()

    def register(self, game_key: str, part: Part) -> None:
        self._parts[game_key] = part

    def get(self, game_key: str) -> Part | None:
        if game_key not in self._looked_for:
            autodiscover_modules(self._module)
            self._looked_for.add(game_key)
        return self._parts.get(game_key)

    def all(self) -> list[tuple[Game[Any], Part]]:
        """The games that have a part, in the lobby's order."""
        return [(game, part) for game in all_games() if (part := self.get(game.key)) is not None]

    def parts(self) -> list[Part]:
        """Each part once, even if several games share it."""
        return list({id(part): part for _, part in self.all()}.values())
