"""Paging through Polymarket's open events. Nothing here touches the database."""

import json
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import Any

import httpx
from django.conf import settings

PAGE_SIZE = 100
MOST_PAGES = 100
MOST_PAGE_BYTES = 64 * 1024 * 1024
ATTEMPTS = 3
# In seconds.
TIMEOUT = 20.0
LONGEST_WAIT = 60
LONGEST_RUN = 600

Sleep = Callable[[float], None]


class FeedError(Exception):
    """Why the pages ended before the last one, in words for staff."""


class _Passing(FeedError):
    """A failure that is worth another attempt."""

    def __init__(self, problem: str, wait: float | None = None) -> None:
        super().__init__(problem)
        self.wait = wait


def event_pages(sleep: Sleep = time.sleep) -> Iterator[list[Any]]:
    deadline = time.monotonic() + LONGEST_RUN
    query: dict[str, str | int] = {
        "closed": "false",
        "limit": PAGE_SIZE,
        "volume_min": settings.LIVE_MARKETS_MIN_VOLUME,
    }
    cursors: set[str] = set()
    with httpx.Client(base_url=settings.LIVE_MARKETS_URL, timeout=TIMEOUT) as client:
        for _ in range(MOST_PAGES):
            page = _fetch(client, query, deadline, sleep)
            if not isinstance(page, dict) or not isinstance(page.get("events"), list):
                raise FeedError("Polymarket's reply had no list of events.")
            cursor = str(page.get("next_cursor") or "")
            if cursor in cursors:
                raise FeedError("Polymarket repeated a cursor.")
            if page["events"]:
                yield page["events"]
            elif cursor or not cursors:
                raise FeedError("Polymarket sent an empty page.")
            if not cursor:
                return
            cursors.add(cursor)
            query["after_cursor"] = cursor
    raise FeedError(f"There are more than {MOST_PAGES} pages. Raise BURNCARD_LIVE_MARKETS_MIN_VOLUME.")


def _fetch(client: httpx.Client, query: dict[str, str | int], deadline: float, sleep: Sleep) -> Any:
    for attempt in range(1, ATTEMPTS):
        try:
            return _get(client, query, deadline)
        except _Passing as error:
            wait = 2**attempt if error.wait is None else error.wait
            if wait > LONGEST_WAIT:
                raise FeedError(f"{error} It asked for a wait of {wait:.0f} s.") from None
            sleep(wait)
    return _get(client, query, deadline)


def _get(client: httpx.Client, query: dict[str, str | int], deadline: float) -> Any:
    body = bytearray()
    try:
        with client.stream("GET", "/events/keyset", params=query) as response:
            problem = f"Polymarket answered with status {response.status_code}."
            if response.status_code == httpx.codes.TOO_MANY_REQUESTS or response.is_server_error:
                raise _Passing(problem, _seconds(response.headers.get("Retry-After", "")))
            if not response.is_success:
                raise FeedError(problem)
            # The client's timeout is for each read, so it alone would let a trickle run forever.
            for chunk in response.iter_bytes():
                body += chunk
                if len(body) > MOST_PAGE_BYTES:
                    raise FeedError("Polymarket's reply was too large.")
                if time.monotonic() > deadline:
                    raise FeedError(f"The refresh ran past its {LONGEST_RUN} s.")
        return json.loads(body)
    except httpx.TimeoutException:
        raise _Passing("Polymarket did not answer in time.") from None
    except httpx.RequestError as error:
        raise _Passing(f"Polymarket could not be reached ({error}).") from None
    except (ValueError, RecursionError):
        raise _Passing("Polymarket's reply was not JSON.") from None


def _seconds(retry_after: str) -> float | None:
    """The header holds either seconds or a date."""
    if retry_after.isdecimal():
        return float(retry_after)
    with suppress(ValueError):
        return max(0.0, parsedate_to_datetime(retry_after).timestamp() - time.time())
    return None
