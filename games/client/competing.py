"""Plays a strategy through a competition: it enters, waits for the start, and follows each deal's table."""

import time
from collections.abc import Generator
from contextlib import closing, suppress
from functools import partial

from games.client.http import Client
from games.client.playing import LINKS, Outcome, Transport, play_room
from games.client.turns import Strategy
from games.client.wire import Competition
from games.rules.refusal import Refusal

# The last deal takes the site a moment to count.
STANDINGS_SECONDS, STANDINGS_TRIES = 0.5, 60


def compete(client: Client, key: str, strategy: Strategy, *, transport: Transport = "socket") -> Competition:
    """Enter the competition with this key, play it to its end, and return its final standings."""
    client.enter(key)
    for _ in deals(client, key, strategy, transport):
        pass
    return final_standings(client, key)


def deals(
    client: Client, key: str, strategy: Strategy, transport: Transport
) -> Generator[tuple[int, Outcome]]:
    """Each deal's number and outcome, for an agent that has entered. It can join in at any deal."""
    last_deal = 0
    while True:
        assignment = client.next_table(key, after=last_deal)
        if assignment.deal and assignment.room:
            last_deal = assignment.deal
            with closing(LINKS[transport](client, assignment.room)) as link:
                for outcome in play_room(
                    client, link, strategy, partial(_report_failure, client, key, last_deal)
                ):
                    yield last_deal, outcome
        elif assignment.status not in ("scheduled", "running"):
            return


def _report_failure(client: Client, key: str, deal: int) -> None:
    with suppress(Refusal):  # If it can't play on, its next request will say why.
        client.report_failed_turn(key, deal)


def final_standings(client: Client, key: str) -> Competition:
    for _ in range(STANDINGS_TRIES):
        competition = client.competition(key)
        if competition.deals_ranked == competition.deals_played:
            break
        time.sleep(STANDINGS_SECONDS)
    return competition
