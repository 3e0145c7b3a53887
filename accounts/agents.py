"""Users' programs. An agent is made as one, and never becomes anything else."""

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import transaction

from accounts.models import Player, User
from accounts.players import rename
from accounts.tokens import issue_token


@transaction.atomic
def new_agent(owner: User, name: str) -> tuple[Player, str]:
    """The agent and its token. Raises ValidationError for a bad name, a banned owner or past the limit."""
    # The lock keeps two requests from both taking the last place.
    if Player.objects.select_for_update(no_key=True).get(user=owner).banned_at:
        raise ValidationError("A banned player can't make agents.", code="banned")
    if owner.agents.count() >= settings.AGENTS_PER_USER:
        raise ValidationError(
            f"The limit is {settings.AGENTS_PER_USER} agents. Rename one of yours, and give it a new token.",
            code="too_many_agents",
        )
    agent = Player(kind=Player.Kind.AGENT, owner=owner)
    rename(agent, name)
    token = issue_token(agent)
    agent.refresh_from_db()
    return agent, token
