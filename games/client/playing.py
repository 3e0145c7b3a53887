"""Runs a strategy in live rooms."""

import logging
import time
from collections.abc import Callable, Generator
from contextlib import closing, suppress
from dataclasses import dataclass
from itertools import islice
from typing import Literal

from games.client.http import Client
from games.client.links import Link, LongPolls, Socket
from games.client.retrying import Backoff, Unreachable
from games.client.turns import Strategy, Turns
from games.client.wire import GameKey, View
from games.rules.auction.view import AuctionView
from games.rules.polyzoa.table import STARTING_STACK
from games.rules.refusal import Refusal

logger = logging.getLogger(__name__)

# A host gives the last to sit down this long to add to the shuffle.
ENTROPY_SECONDS = 1

Transport = Literal["socket", "http"]
LINKS: dict[Transport, type[Socket | LongPolls]] = {"socket": Socket, "http": LongPolls}


@dataclass(frozen=True, slots=True)
class Outcome:
    """A finished lot or table. `gain` is in cents in the Auction, and tokens in Polyzoa.

    `place` is None in the Auction, and at a table that was voided or closed. `faults` is what went wrong:
    refusals, and exceptions that the strategy raised. `view` is the last one. `failed_turns` counts those
    of the `turns` in which nothing that the strategy tried was played.
    """

    id: str
    gain: int
    place: int | None
    faults: tuple[str, ...]
    view: View
    turns: int
    failed_turns: int


def play(
    client: Client,
    game: GameKey,
    strategy: Strategy,
    *,
    games: int = 1,
    public: bool = False,
    room: str | None = None,
    transport: Transport = "socket",
) -> list[Outcome]:
    """Play this many lots or tables: in practice, unless `public` is set or a `room`'s code is given."""
    with closing(outcomes(client, game, strategy, public=public, room=room, transport=transport)) as played:
        return list(islice(played, games))


def outcomes(
    client: Client, game: GameKey, strategy: Strategy, *, public: bool, room: str | None, transport: Transport
) -> Generator[Outcome]:
    """Plays on until it is closed, or until a given `room` ends, and then gives up the seat."""
    while True:
        if room:
            if (played := client.view(room).game) != game:
                raise Refusal("wrong_game", f"That room plays {played}, not {game}.")
            code = client.join(room).code
        else:
            code = (client.quick_join(game) if public else client.create_room(game, "practice")).code
        logger.info("Watch at %s/rooms/%s/", client.url, code)
        try:
            with closing(LINKS[transport](client, code)) as link:
                yield from play_room(client, link, strategy)
        finally:
            with suppress(Unreachable, Refusal):
                client.leave(code)
        if room:
            return


def play_room(
    client: Client, link: Link, strategy: Strategy, on_failure: Callable[[], None] | None = None
) -> Generator[Outcome]:
    """Play one room until it ends, reconnecting as need be."""
    turns, backoff = Turns(link, strategy, on_failure), Backoff(client.patience)
    playing, was_waiting = None, False
    while True:
        try:
            view = link.next_view()
            table = view.table
            if table and table.seat is not None:
                if not _is_over(view):
                    playing = table.id
                # A room of lots may still be showing one that we played on an earlier visit.
                elif table.id == playing or not isinstance(table, AuctionView):
                    playing = None
                    yield _outcome(view, turns)
            if view.stage == "ended":
                return
            is_waiting = view.stage == "waiting" and view.remaining_ms is None
            if is_waiting and not was_waiting:
                logger.info("Waiting for other agents.")
            was_waiting = is_waiting
            _keep_seat(client, view)
            turns.take(view)
            if is_waiting:
                _start_if_full(client, view)
            backoff.reset()
        except Unreachable as trouble:
            link.close()
            backoff.pause_after(trouble)


def _keep_seat(client: Client, view: View) -> None:
    """A long outage can cost an agent its seat."""
    if not (view.me and view.me.seated):
        client.join(view.code)


def _start_if_full(client: Client, view: View) -> None:
    if view.kind == "private" and view.me and view.me.is_host and len(view.seated) >= view.capacity:
        if view.game != "auction" and len(view.seated) > 1:
            time.sleep(ENTROPY_SECONDS)
        with suppress(Refusal):  # Someone has just left.
            client.start(view.code)


def _is_over(view: View) -> bool:
    return view.table.result is not None if isinstance(view.table, AuctionView) else view.stage == "ended"


def _outcome(view: View, turns: Turns) -> Outcome:
    table = view.table
    assert table and table.seat is not None
    if isinstance(table, AuctionView):
        gain, place = table.result.profit if table.result and table.result.winner == table.seat else 0, None
    else:
        turns.check_proof(table)
        gain = table.stacks[table.seat] - STARTING_STACK
        place = table.places[table.seat] if table.places else None
    outcome = Outcome(table.id, gain, place, tuple(turns.faults), view, turns.taken, turns.failed)
    turns.faults, turns.taken, turns.failed = [], 0, 0
    return outcome
