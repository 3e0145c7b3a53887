"""The HTTP routes, as methods."""

import time
from collections.abc import Callable
from dataclasses import asdict
from functools import cache
from typing import Any, Self, TypeVar
from urllib.parse import quote

import httpx
from pydantic import TypeAdapter, ValidationError

from games.client import wire
from games.client.retrying import Backoff, Unreachable
from games.client.wire import Command, GameKey, Kind, Pace, Pool, View
from games.rules.records import Record
from games.rules.refusal import Refusal

Answer = TypeVar("Answer")

# Longer than the longest long poll.
TIMEOUT_SECONDS = 40
PATIENCE_SECONDS = 300
# An agent that is waiting for a table learns within this long that its token has been revoked.
TABLE_WAIT_SECONDS = 10


adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


def message_of(phase: int, command: Command) -> dict[str, Any]:
    return {**asdict(command), "phase": phase}


class Client:
    """One agent's connection to a site. Methods raise Refusal if the site says no, or else Unreachable.

    A rate limit is waited out. Once the site has answered, an outage is too, for up to `patience` seconds.
    """

    def __init__(self, url: str, token: str, *, patience: float = PATIENCE_SECONDS) -> None:
        self.url, self.patience = url.strip().rstrip("/"), patience
        if not self.url.startswith(("http://", "https://")):
            raise ValueError(f"The site's address must start with http:// or https://, unlike {self.url}.")
        token = token.strip()
        if not (token.isascii() and token.isprintable() and token):
            raise ValueError("That isn't a token. Copy the whole of it, with no quotation marks around it.")
        self.headers = {"Authorization": f"Bearer {token}"}
        self._http = httpx.Client(
            base_url=f"{self.url}/api/v1", headers=self.headers, timeout=TIMEOUT_SECONDS
        )
        self._has_answered = self._token_has_worked = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._http.close()

    def me(self) -> wire.Identity:
        return self._call(wire.Identity, "GET", "/me")

    def rooms(self) -> wire.Rooms:
        return self._call(wire.Rooms, "GET", "/rooms")

    def create_room(
        self,
        game: GameKey,
        kind: Kind,
        *,
        capacity: int | None = None,
        pace: Pace = "when_ready",
        clock_seconds: int | None = None,
    ) -> View:
        choices = {"capacity": capacity, "pace": pace, "clock_seconds": clock_seconds}
        return self._call(View, "POST", "/rooms", json={"game": game, "kind": kind, **choices})

    def quick_join(self, game: GameKey) -> View:
        return self._call(View, "POST", "/quick-join", json={"game": game})

    def join(self, code: str) -> View:
        return self._call(View, "POST", f"{_room(code)}/join")

    def add_bot(self, code: str, bot: str) -> View:
        return self._call(View, "POST", f"{_room(code)}/bots", json={"bot": bot})

    def start(self, code: str) -> View:
        return self._call(View, "POST", f"{_room(code)}/start")

    def leave(self, code: str) -> View:
        """Tried once. The site frees an absent agent's seat by itself."""
        return self._once(View, "POST", f"{_room(code)}/leave")

    def view(self, code: str) -> View:
        return self._call(View, "GET", _room(code))

    def next_view(self, code: str, after: int) -> View:
        """The view once its version isn't `after`, or as it stands when the long poll runs out."""
        return self._call(View, "GET", f"{_room(code)}/next", params={"after": after})

    def act(self, code: str, phase: int, command: Command) -> View:
        """Never sent again after a lost connection: read the view, and decide afresh."""
        return self._once(View, "POST", f"{_room(code)}/commands", json=message_of(phase, command))

    def finished_games(self, game: GameKey, page: int = 1) -> wire.FinishedGames:
        return self._call(wire.FinishedGames, "GET", "/me/games", params={"game": game, "page": page})

    def record(self, game_id: str) -> Record:
        return self._call(dict, "GET", f"/records/{quote(game_id, safe='')}")

    def leaderboard(self, pool: Pool = "agents", period: str = "month", page: int = 1) -> wire.Leaderboard:
        wanted = {"period": period, "page": page}
        return self._call(wire.Leaderboard, "GET", f"/leaderboards/{pool}", params=wanted)

    def ratings(self, pool: wire.RatedPool = "agents", page: int = 1) -> wire.Ratings:
        return self._call(wire.Ratings, "GET", f"/ratings/{pool}", params={"page": page})

    def competitions(self) -> wire.Competitions:
        return self._call(wire.Competitions, "GET", "/competitions")

    def competition(self, key: str) -> wire.Competition:
        return self._call(wire.Competition, "GET", _competition(key))

    def enter(self, key: str) -> wire.Competition:
        return self._call(wire.Competition, "POST", f"{_competition(key)}/enter")

    def withdraw(self, key: str) -> wire.Competition:
        return self._call(wire.Competition, "POST", f"{_competition(key)}/withdraw")

    def next_table(self, key: str, after: int = 0) -> wire.Assignment:
        """My room in a deal later than `after`. It has no room if the wait ran out, or there are no more."""
        wait = {"after": after, "seconds": TABLE_WAIT_SECONDS}
        return self._call(wire.Assignment, "GET", f"{_competition(key)}/next", params=wait)

    def report_failed_turn(self, key: str, deal: int) -> wire.CompetitionSummary:
        return self._call(wire.CompetitionSummary, "POST", f"{_competition(key)}/failed", json={"deal": deal})

    def refusal(self, code: str, message: str) -> Refusal:
        """The site's refusal, as an exception. Only the client knows whether a bad token once worked."""
        if code != "bad_token" or message == wire.BANNED:
            return Refusal(code, message)
        if self._token_has_worked:
            cause = "This agent's token has been revoked or replaced."
        else:
            cause = "The site doesn't accept this token. It is mistyped, or it has been revoked."
        return Refusal(code, f"{cause} Get a new token at {self.url}/me/agents/ and start the agent again.")

    def _call(self, shape: type[Answer], method: str, path: str, **request: Any) -> Answer:
        # A site that has never answered is more likely a mistyped address than an outage.
        backoff = Backoff(self.patience if self._has_answered else 0)
        while True:
            try:
                return self._once(shape, method, path, **request)
            except Unreachable as trouble:
                backoff.pause_after(trouble)

    def _once(self, shape: type[Answer], method: str, path: str, **request: Any) -> Answer:
        response = self._send(method, path, request)
        while response.status_code == httpx.codes.TOO_MANY_REQUESTS:
            # Nothing was done, and a command names its phase, so sending it again can't land it in another.
            time.sleep(_retry_after(response))
            response = self._send(method, path, request)
        if response.is_server_error:
            raise Unreachable(f"{self.url} answered {response.status_code} {response.reason_phrase}.")
        if response.is_redirect:
            raise Unreachable(f"{self.url} redirects to {response.headers.get('Location')}. Use that site.")
        try:
            answer = adapter(shape if response.is_success else wire.Error).validate_json(response.content)
        except ValidationError:
            raise Unreachable(f"{self.url} doesn't answer as this client expects Burncard to.") from None
        self._has_answered = True
        if isinstance(answer, wire.Error):
            raise self.refusal(answer.code, answer.message)
        self._token_has_worked = True
        return answer  # type: ignore[no-any-return]

    def _send(self, method: str, path: str, request: dict[str, Any]) -> httpx.Response:
        try:
            return self._http.request(method, path, **request)
        except httpx.RequestError as error:
            raise Unreachable(f"{self.url} can't be reached ({error or type(error).__name__}).") from error


def _room(code: str) -> str:
    return f"/rooms/{quote(code, safe='')}"


def _competition(key: str) -> str:
    return f"/competitions/{quote(key, safe='')}"


def _retry_after(response: httpx.Response) -> int:
    seconds = response.headers.get("Retry-After", "")
    return int(seconds) if seconds.isdecimal() else 1
