"""Moves a guest's training to the account that they log in to, and removes a deleted player's."""

from typing import Any

from django.db.models import Exists, OuterRef, Q
from django.dispatch import receiver
from django.utils import timezone

from accounts.access import guest_logged_in, player_anonymised
from accounts.models import Player
from games.training.models import Mistake, Run, Strength, Trainee
from games.training.modes.daily import Daily
from games.training.modes.puzzles import Puzzles


@receiver(guest_logged_in)
def move_training(guest: Player, player: Player, **kwargs: Any) -> None:
    """Where both have something that a player can have only one of, the account keeps its own."""
    _move_rating(guest, player)
    runs = Run.objects.filter(player=guest)
    twins = Run.objects.filter(
        player=player, mode=OuterRef("mode"), key=OuterRef("key"), hard=OuterRef("hard")
    )
    both_open = Q(Exists(twins.filter(finished_at=None)), finished_at=None)
    runs.filter(both_open, mode=Puzzles.name).update(finished_at=timezone.now())
    runs.filter(both_open | Q(Exists(twins), mode=Daily.name)).delete()
    runs.update(player=player)

    mistakes = Mistake.objects.filter(player=guest)
    mistakes.filter(game__in=Mistake.objects.filter(player=player).values("game")).delete()
    mistakes.update(player=player)


@receiver(player_anonymised)
def remove_training(player: Player, **kwargs: Any) -> None:
    for model in (Trainee, Run, Mistake, Strength):
        model.objects.filter(player=player).delete()


def _move_rating(guest: Player, player: Player) -> None:
    """Only an account with no rating takes the guest's. Otherwise one could log in after lucky runs alone."""
    trainees = Trainee.objects.filter(player__in=[guest, player])
    rated = {trainee.pk for trainee in trainees if trainee.attempts}
    is_taken = rated == {guest.pk}
    for model in (Trainee, Strength):
        model.objects.filter(player=player if is_taken else guest).delete()
        model.objects.filter(player=guest).update(player=player)
