from typing import Any

from django import forms

from games.groups import plans
from games.groups.hosting import hosting_of, hostings
from games.groups.models import MAX_LOTS, SETUP_FIELDS, Group
from games.groups.splitting import SMALLEST_TABLE
from games.rooms.formats import format_of
from games.rooms.game import all_games, game_named
from games.rooms.web.forms import PaceForm


class SetupForm(PaceForm):
    game = forms.ChoiceField(
        choices=lambda: [(game.key, game.title) for game in all_games()], widget=forms.RadioSelect
    )
    table_size = forms.IntegerField(
        label="Players per table", min_value=SMALLEST_TABLE, max_value=8, help_text="Up to 4, or 8 in Books."
    )
    lots = forms.IntegerField(label="Lots per round", min_value=1, max_value=MAX_LOTS)
    asks_estimates = forms.BooleanField(
        label="Ask for an estimate before each bid",
        required=False,
        help_text="Estimates are sealed, and the debrief compares everyone's with the winners'.",
    )
    same_lots = forms.BooleanField(
        label="Deal every table the same lots",
        required=False,
        help_text="Fairer for a contest, but the debrief then rests on only a few lots.",
    )

    field_order = ["plan", "game", "pace", "clock_seconds", "table_size", "lots", "experiment"]


class NewGroupForm(SetupForm):
    plan = forms.ChoiceField(
        label="Lesson plan",
        choices=lambda: [
            ("", "None: I'll choose each round"),
            *((plan.key, f"{plan.title}, {plan.minutes} minutes") for plan in plans.all_plans()),
        ],
        required=False,
        help_text="A plan sets up each round, and gives you what to say and ask.",
    )
    host_plays = forms.BooleanField(label="I want to play too", required=False)

    def __init__(self, data: Any = None) -> None:
        super().__init__(data, initial=plans.default_setup())

    def clean(self) -> dict[str, Any]:
        plan = self.cleaned_data.get("plan")
        return {**self.cleaned_data, **plans.setup_for(plan)} if plan else self.cleaned_data


def _experiments() -> list[tuple[str, Any]]:
    by_game = [
        (game.title, [(each.key, each.title) for each in hosting.experiments])
        for game, hosting in hostings.all()
        if hosting.experiments
    ]
    return [("", "None"), *by_game]


class RoundForm(SetupForm):
    experiment = forms.ChoiceField(
        choices=_experiments,
        required=False,
        help_text="Deals everyone at random into two conditions, which the debrief compares.",
    )
    reshuffle = forms.BooleanField(label="Reshuffle the tables", initial=True, required=False)
    step = forms.IntegerField(required=False, widget=forms.HiddenInput)

    def __init__(self, group: Group, data: Any = None, step: int | None = None) -> None:
        """It starts from that step of the group's plan, or else from the last round."""
        self.plan = plans.plan_named(group.plan)
        if self.plan and (planned := self.plan.step(step)):
            initial = {**plans.setup_of(planned), "step": step}
        else:
            initial = {name: getattr(group, name) for name in SETUP_FIELDS}
        super().__init__(data, initial=initial)

    def clean_step(self) -> int | None:
        step: int | None = self.cleaned_data["step"]
        return step if self.plan and self.plan.step(step) else None

    def clean(self) -> None:
        game, experiment = self.cleaned_data.get("game"), self.cleaned_data.get("experiment")
        if not (game and experiment):
            return
        if not hosting_of(game).experiment(experiment):
            self.add_error(
                "experiment", f"That experiment is for another game, not {game_named(game).title}."
            )
        elif self.cleaned_data.get("same_lots") and format_of(game).deals_lots:
            self.add_error("same_lots", "An experiment needs each table to have its own lots.")
