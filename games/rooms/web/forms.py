from typing import Any

from django import forms

from games.rooms.formats import format_of
from games.rooms.game import Game
from games.rooms.models import Kind, Pace
from games.rules.room import MAX_CLOCK_SECONDS, MAX_ROUNDS, MIN_CLOCK_SECONDS


class PaceForm(forms.Form):
    pace = forms.ChoiceField(
        choices=Pace.choices[::-1],
        initial=Pace.WHEN_READY,
        widget=forms.RadioSelect,
        help_text="When ready: play moves on as soon as everyone has locked in. Timed: every clock runs out.",
    )
    clock_seconds = forms.IntegerField(
        label="Seconds on the clock", min_value=MIN_CLOCK_SECONDS, max_value=MAX_CLOCK_SECONDS
    )


class RoomForm(PaceForm):
    kind = forms.ChoiceField(
        label="Who can join",
        choices=[(Kind.PRIVATE, "Anyone with the link"), (Kind.PUBLIC, "Listed in the lobby")],
        initial=Kind.PRIVATE,
        widget=forms.RadioSelect,
        help_text="A listed room runs on the standard clock, and its players need accounts.",
    )
    capacity = forms.TypedChoiceField(label="Seats", coerce=int)
    lots = forms.IntegerField(
        label="Number of lots",
        required=False,
        min_value=1,
        max_value=MAX_ROUNDS,
        help_text="Leave it empty to play until you end the game from the room's menu.",
    )
    curated = forms.BooleanField(label="Play lots put together by our staff", required=False)

    field_order = ["kind", "capacity", "pace", "clock_seconds", "lots", "curated"]

    def __init__(self, game: Game[Any], data: Any = None) -> None:
        super().__init__(data, initial={"capacity": game.max_seats, "clock_seconds": game.clock_seconds})
        seats = range(max(game.min_seats, 2), game.max_seats + 1)
        self.fields["capacity"].choices = [(count, count) for count in seats]  # type: ignore[attr-defined]
        if game.always_when_ready:
            del self.fields["pace"]
        if not format_of(game.key).deals_lots:
            del self.fields["lots"], self.fields["curated"]

    def room_choices(self) -> dict[str, Any]:
        choices = dict(self.cleaned_data)
        options = {name: value for name in ("lots", "curated") if (value := choices.pop(name, None))}
        return {**choices, "options": options if choices["kind"] == Kind.PRIVATE else {}}
