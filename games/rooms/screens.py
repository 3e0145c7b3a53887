"""A room's view as HTML."""

import json
from typing import Any

from django.template.loader import render_to_string

from games.rooms.game import game_named
from games.rules.room import RoomView


def live_html(view: RoomView[Any]) -> str:
    """Rendered with no request, so that nothing but the view can reach it."""
    game = game_named(view.game)
    context = {"room": view, "table": view.table, "game": game, **game.screen(view)}
    return " ".join(render_to_string("rooms/live.html", context).split())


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
        "can_act": view.can_act,
        "ready": view.me is not None and view.me.ready,
    }


def browser_frame(view: RoomView[Any]) -> str:
    return json.dumps({"type": "view", **state_of(view), "html": live_html(view)}, ensure_ascii=False)
