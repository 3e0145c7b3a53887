from typing import Any

from django import forms

from games.groups.models import MAX_LOTS, SETUP_FIELDS, Group
from games.groups.splitting import SMALLEST_TABLE
from games.rooms.game import all_games
from games.rooms.web.forms import PaceForm


class SetupForm(PaceForm):
    game = forms.ChoiceField(
        choices=lambda: [(game.key, game.title) for game in all_games()],
        initial=lambda: all_games()[0].key,
        widget=forms.RadioSelect,
    )
    table_size = forms.IntegerField(
        label="Players per table",
        initial=4,
        min_value=SMALLEST_TABLE,
        max_value=8,
        help_text="Up to 4, or 8 in Books.",
    )
    lots = forms.IntegerField(label="Lots per round", initial=5, min_value=1, max_value=MAX_LOTS)
    same_lots = forms.BooleanField(
        label="Deal every table the same lots",
        initial=True,
        required=False,
        help_text="Results then compare directly. Tables wait for each other before each reveal.",
    )

    field_order = ["game", "pace", "clock_seconds", "table_size", "lots", "same_lots"]


class NewGroupForm(SetupForm):
    host_plays = forms.BooleanField(label="I want to play too", required=False)

    def __init__(self, data: Any = None) -> None:
        super().__init__(data, initial={"clock_seconds": 30})


class RoundForm(SetupForm):
    reshuffle = forms.BooleanField(label="Reshuffle the tables", initial=True, required=False)

    def __init__(self, group: Group, data: Any = None) -> None:
        super().__init__(data, initial={name: getattr(group, name) for name in SETUP_FIELDS})
