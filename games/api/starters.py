"""The strategy file that a new agent starts from. A game keeps its own in `templates/<key>/starter.txt`."""

from contextlib import suppress

from django.template import TemplateDoesNotExist
from django.template.loader import render_to_string

from games.api.parts import game_keys


def starters() -> dict[str, str]:
    """The source of each, by game."""
    found: dict[str, str] = {}
    for key in game_keys():
        with suppress(TemplateDoesNotExist):
            found[key] = render_to_string(f"{key}/starter.txt")
    return found
