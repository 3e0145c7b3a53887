"""What an agent does on seeing a view."""

import json
import logging
import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from games.client.http import message_of
from games.client.links import Link
from games.client.wire import Command, View
from games.rules.polyzoa import proof
from games.rules.polyzoa.view import TableView
from games.rules.refusal import Refusal
from games.rules.room import Ready

logger = logging.getLogger(__name__)

Strategy = Callable[[Any], Sequence[Command]]

# The phase has gone, so the rest of the turn has too.
MOVED_ON = ("wrong_phase", "too_late", "ended", "not_seated", "not_dealt_in")


class Turns:
    """Takes each phase's turn once. One that a lost connection cut short is decided again, never replayed.

    A turn has failed if the strategy gave no list of commands, or every command that it gave was refused.
    `on_failure` is called after the first such turn of each game.
    """

    def __init__(self, link: Link, strategy: Strategy, on_failure: Callable[[], None] | None = None) -> None:
        self.faults: list[str] = []
        self.taken = self.failed = 0
        self._link, self._strategy, self._on_failure = link, strategy, on_failure
        self._finished_phase: int | None = None
        self._entropy = secrets.token_hex(proof.ENTROPY_DIGITS // 2)
        self._entropy_taken = False
        self._commitment: str | None = None

    def take(self, view: View) -> None:
        if isinstance(view.table, TableView):
            self._commitment = self._commitment or view.table.proof.commitment
            # The view is asked, not our memory, since losing a seat loses its entropy too.
            if view.stage == "waiting" and self._entropy not in view.table.proof.entropy:
                self._entropy_taken = False
                with suppress(Refusal):  # The table never waits for it.
                    self._link.send(view.phase, proof.SendEntropy(self._entropy))
                    self._entropy_taken = True
        is_my_turn = view.can_act and view.stage in ("open", "review") and view.me and not view.me.ready
        if not is_my_turn or view.phase == self._finished_phase:
            return
        if view.stage == "open":
            has_failed = not self._move(view)
            self.taken += 1
            self.failed += has_failed
            if has_failed and self.failed == 1 and self._on_failure:
                self._on_failure()
        if view.pace == "when_ready":
            with suppress(Refusal):  # The phase ended without it.
                self._link.send(view.phase, Ready())
        self._finished_phase = view.phase

    def check_proof(self, table: TableView) -> None:
        """Compare an ended table's secret with what we saw and sent before it started."""
        shown = table.proof
        secret = shown.secret or ""
        deck = proof.shuffle(proof.make_seed(secret, shown.entropy))
        if (
            proof.commitment(table.id, secret) != self._commitment
            or (self._entropy_taken and self._entropy not in shown.entropy)
            or deck[: len(table.cards)] != table.cards
        ):
            self._report("The table's proof doesn't match the commitment and the entropy that I saw.")

    def _move(self, view: View) -> bool:
        """Whether the turn was played. Passing by choice is playing."""
        commands = self._decide(view)
        is_played = commands is not None and not commands
        for command in commands or ():
            try:
                self._link.send(view.phase, command)
                is_played = True
            except Refusal as refusal:
                if refusal.code == "bad_token":
                    raise
                self._report(f"{command} was refused ({refusal.code}): {refusal.message}")
                if refusal.code in MOVED_ON:
                    break
        return is_played

    def _decide(self, view: View) -> Sequence[Command] | None:
        try:
            commands = self._strategy(view.table)
        except Exception as error:
            self._report(f"The strategy raised {type(error).__name__}: {error}", error)
            return None
        if not isinstance(commands, list | tuple) or not all(map(_can_be_sent, commands)):
            self._report(f"A strategy returns a list of commands holding plain values, not {commands!r}.")
            return None
        return commands

    def _report(self, fault: str, error: Exception | None = None) -> None:
        logger.warning("%s", fault, exc_info=None if fault in self.faults else error)
        self.faults.append(fault)


def _can_be_sent(command: object) -> bool:
    try:
        return isinstance(command, Command) and bool(json.dumps(message_of(0, command)))
    except (TypeError, ValueError):
        return False
