"""An agent proves who it is with a token, which its owner sees once."""

import hashlib
import secrets

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from accounts.access import close_sockets
from accounts.doors import is_kept_out
from accounts.models import AgentToken, Player
from accounts.this_site import this_site

# Lets a person, or a scanner of leaked secrets, recognise one.
TOKEN_PREFIX = "burncard_"


@transaction.atomic
def issue_token(agent: Player) -> str:
    """A new token for the agent. Any earlier one stops working."""
    close_sockets(agent)
    token = TOKEN_PREFIX + secrets.token_urlsafe(32)
    AgentToken.objects.update_or_create(
        agent=agent, defaults={"digest": _digest(token), "issued_at": timezone.now()}
    )
    return token


@transaction.atomic
def revoke_token(agent: Player) -> None:
    close_sockets(agent)
    AgentToken.objects.filter(agent=agent).delete()


def agent_for_token(token: str) -> Player | None:
    """None if the token is unknown or revoked, or the agent or its owner is banned or kept out."""
    agent = Player.objects.filter(
        token__digest=_digest(token),
        kind=Player.Kind.AGENT,
        banned_at=None,
        owner__is_active=True,
        owner__player__banned_at=None,
    ).first()
    if agent and this_site().members_only and is_kept_out(Player.objects.filter(user=agent.owner_id).first()):
        return None
    return agent


def is_banned(token: str) -> bool:
    """Whether it is the current token of an agent that is banned, or whose owner is."""
    banned = Q(agent__banned_at__isnull=False) | Q(agent__owner__player__banned_at__isnull=False)
    return AgentToken.objects.filter(banned, digest=_digest(token), agent__kind=Player.Kind.AGENT).exists()


def _digest(token: str) -> str:
    # 256 random bits can't be guessed, so a slow password hash would add nothing.
    return hashlib.sha256(token.strip().encode(errors="replace")).hexdigest()
