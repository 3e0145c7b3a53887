"""The home page's lists of rooms. Each row is drawn once, however many pages show it."""

from typing import Any, NamedTuple

from django.core.cache import cache
from django.template.loader import render_to_string

from accounts.models import Player
from games.rooms import lobby

# For a page's first paint. Its socket then brings it up to date.
PUBLIC_ROWS_KEPT_SECONDS = 5
_CACHE_KEY = "lobby-rows"


class Row(NamedTuple):
    code: str
    html: str


def public_rows() -> list[Row]:
    rows = _rows(lobby.public_listings(), is_mine=False)
    cache.set(_CACHE_KEY, rows, PUBLIC_ROWS_KEPT_SECONDS)
    return rows


def recent_public_rows() -> list[Row]:
    rows: list[Row] | None = cache.get(_CACHE_KEY)
    return public_rows() if rows is None else rows


def rows_of(player: Player) -> list[Row]:
    return _rows(lobby.my_listings(player), is_mine=True)


def context(public: list[Row], mine: list[Row]) -> dict[str, Any]:
    my_codes = {row.code for row in mine}
    return {"mine": mine, "public": [row for row in public if row.code not in my_codes]}


def _rows(listings: list[lobby.Listing], *, is_mine: bool) -> list[Row]:
    return [
        Row(each.room.code, render_to_string("rooms/listing.html", {"listing": each, "is_mine": is_mine}))
        for each in listings
    ]
