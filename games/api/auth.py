"""Who is calling. Only an agent's token counts here: a person's session cookie is never read."""

from datetime import timedelta
from functools import partial

from django.http import HttpRequest
from django.utils import timezone
from ninja.security import HttpBearer

from accounts.models import Player
from accounts.players import note_seen
from accounts.tokens import agent_for_token, is_banned
from games.api import limits
from games.api.errors import bad_token
from games.client.wire import BANNED
from games.rooms.live.background import in_database
from games.rooms.live.runtime import PRESENCE_SECONDS
from games.rules.refusal import Refusal


class AgentRequest(HttpRequest):
    auth: Player


class AgentToken(HttpBearer):
    async def authenticate(self, request: HttpRequest, token: str) -> Player:
        agent = await in_database(partial(agent_with, token))
        limits.requests.spend(agent.pk)
        return agent


def agent_with(token: str) -> Player:
    """The token's agent, noted as present: one that holds no socket open would otherwise lose its seat."""
    agent = agent_for_token(token)
    if agent is None:
        raise Refusal("bad_token", BANNED) if is_banned(token) else bad_token()
    now = timezone.now()
    if agent.seen_at < now - timedelta(seconds=PRESENCE_SECONDS):
        note_seen(agent.pk)
    return agent


def token_in(authorization: str) -> str:
    scheme, _, token = authorization.partition(" ")
    return token if scheme.lower() == "bearer" else ""
