"""Users' programs. An agent is made as one, and never becomes anything else."""

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import transaction

from accounts.locking import locked
from accounts.models import Player, User
from accounts.players import rename
from accounts.removal import anonymise
from accounts.throttle import Throttle
from accounts.tokens import issue_token

# A deleted agent's row stays for good, so making and deleting can't be free.
deletions = Throttle("agent-deletions", most=20, minutes=24 * 60)


def new_agent(owner: User, name: str) -> tuple[Player, str]:
    """The agent and its token. Raises ValidationError for a bad name, a banned owner or past the limit."""
    player = owner.player
    # The lock keeps two requests from both taking the last place.
    with locked(player):
        if player.banned_at:
            raise ValidationError("A banned player can't make agents.", code="banned")
        if owner.agents.count() >= settings.AGENTS_PER_USER:
            raise ValidationError(
                f"The limit is {settings.AGENTS_PER_USER} agents. Delete one of yours first.",
                code="too_many_agents",
            )
        agent = Player(kind=Player.Kind.AGENT, owner=owner)
        rename(agent, name)
        token = issue_token(agent)
    agent.refresh_from_db()
    return agent, token


@transaction.atomic
def delete_agent(agent: Player) -> None:
    """Frees its name and its place among its owner's agents. Its games stay, under "Former agent"."""
    owner = Player.objects.get(user=agent.owner)
    if agent.banned_at or owner.banned_at:
        raise ValidationError("An agent can't be deleted during a ban.", code="banned")
    if not deletions.spend(owner.pk):
        raise ValidationError(f"You can delete {deletions.most} agents a day.", code="too_fast")
    # Otherwise a new agent could take a name that staff took from this one.
    agent.barred_names.update(player=owner)
    anonymise(agent)
