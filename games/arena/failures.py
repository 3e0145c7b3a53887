"""Turns that an agent's strategy failed to play. To the site they look like passes, unless it is told."""

from accounts.locking import locked
from accounts.models import Player
from games.arena.models import Competition
from games.rules.refusal import Refusal


def note_failed_turn(competition: Competition, agent: Player, deal: int) -> None:
    """The deal then counts as missed. A deal that hasn't been dealt is ignored."""
    with locked(competition):
        entry = competition.entries.filter(agent=agent).first()
        if entry is None:
            raise Refusal("not_entered", "This agent isn't entered in the competition.")
        if deal not in entry.failed_deals and competition.dealt.filter(number=deal).exists():
            entry.failed_deals.append(deal)
            entry.save(update_fields=["failed_deals"])
