"""A room's view as HTML."""

from functools import lru_cache
from typing import Any

from pydantic_core import to_json

from games.rooms.formats import format_of
from games.rooms.game import game_named
from games.rooms.models import Audience, Stage
from games.rooms.modes import mode_of
from games.rooms.web import jinja
from games.rules.room import RoomView


def live_html(view: RoomView[Any]) -> str:
    """Rendered with no request, so that nothing but the view can reach it."""
    game = game_named(view.game)
    values = {"room": view, "table": view.table, "game": game, "mode": mode_of(view), **game.screen(view)}
    return jinja.template(f"{game.key}/live.jinja").render(values)


def state_of(view: RoomView[Any]) -> dict[str, Any]:
    """What the page's script needs beside the HTML. Times are durations, since device clocks can be wrong."""
    return {
        "version": view.version,
        "phase": view.phase,
        "stage": view.stage,
        "elapsed_ms": view.elapsed_ms,
        "remaining_ms": view.remaining_ms,
        "paused": view.paused,
        "seated": view.me is not None and view.me.seated,
        "can_sit": _can_sit(view),
        "away": view.me is not None and view.me.seated and view.me.away and view.stage != Stage.ENDED,
        "can_act": view.can_act,
        "ready": view.me is not None and view.me.ready,
    }


def _can_sit(view: RoomView[Any]) -> bool:
    if view.stage == Stage.ENDED or view.audience != Audience.PEOPLE or (view.me and view.me.seated):
        return False
    if mode_of(view).is_anytime:
        return False
    if view.me and view.me.dealt_in:
        return True
    if view.me is None and not mode_of(view).has_invite_link:
        return False
    return len(view.seated) < view.capacity and view.stage in format_of(view.game).open_stages


def seat_menu_html(view: RoomView[Any]) -> str:
    may_leave = not (mode_of(view).holds_each_deal or mode_of(view).is_anytime)
    if not (view.me and view.me.seated and may_leave) or view.stage == Stage.ENDED:
        return ""
    return _seat_menu(view.code, view.game, may_close=_may_close(view))


@lru_cache(maxsize=4096)
def _seat_menu(code: str, game_key: str, *, may_close: bool) -> str:
    return jinja.template("rooms/seat_menu.jinja").render(
        code=code, format=format_of(game_key), may_close=may_close
    )


def _may_close(view: RoomView[Any]) -> bool:
    """Someone playing rounds alone is not offered this, since leaving stops the deals and keeps the total."""
    mode = mode_of(view)
    if not mode.host_may_close or (mode.is_solo and format_of(view.game).deals_lots):
        return False
    host = next((player for player in view.seated if player.is_host), None)
    return host is not None and (host.is_me or (host.gone and view.phase > 0))


def browser_frame(view: RoomView[Any]) -> str:
    frame = {"type": "view", **state_of(view), "html": live_html(view), "seat_menu": seat_menu_html(view)}
    return to_json(frame).decode()


def own_frame(view: RoomView[Any]) -> str:
    """For a page that shows this version already, and lacks only its own seat's sealed moves."""
    if html := own_html(view):
        return to_json({"type": "own", "version": view.version, "html": html}).decode()
    return browser_frame(view)


def own_html(view: RoomView[Any]) -> str:
    """The elements that the viewer's sealed moves can change, or nothing if the whole page is needed.

    They are drawn by `own_part` in the game's `own.jinja`. Each replaces the page's element with the same id.
    """
    name = f"{view.game}/own.jinja"
    if not (view.can_act and view.stage in (Stage.OPEN, Stage.REVIEW) and jinja.exists(name)):
        return ""
    return jinja.macro(f"{name}#own_part")(view).strip()
