from collections import Counter
from collections.abc import Sequence
from typing import Any

from django.template.loader import render_to_string
from django.urls import path

from games.rivals import online, waiting
from games.rooms.live.topic_socket import TopicSocket
from games.rooms.live.topics import Topic
from games.rooms.lobby_news import WAITING_TOPIC
from games.rooms.news import notices_topic

# How many pages each member has open on this process.
_browsing: Counter[int] = Counter()


def _note_pages_and_read_calls() -> list[waiting.Call]:
    online.note_browsing(list(_browsing))
    return waiting.calls()


class MemberSocket(TopicSocket):
    """On a member's every page outside a game: who is waiting for them, and their count of notices."""

    def topics(self) -> list[Topic]:
        if not (player := self.player) or not player.user_id or player.banned_at:
            return []
        return [
            Topic(WAITING_TOPIC, _note_pages_and_read_calls, longest_gap=5),
            Topic(notices_topic(player.pk), lambda: player.notices.unread().count(), longest_gap=60),
        ]

    async def follow(self, topics: Sequence[Topic]) -> None:
        assert self.player
        _browsing[self.player.pk] += 1
        try:
            await super().follow(topics)
        finally:
            _browsing[self.player.pk] -= 1
            if not _browsing[self.player.pk]:
                del _browsing[self.player.pk]

    def draw(self, values: Sequence[Any]) -> dict[str, Any]:
        assert self.player
        calls = waiting.calls_for(self.player, values[0])[: waiting.MOST_SHOWN]
        return {"calls": render_to_string("rivals/calls.html", {"calls": calls}), "unread": values[1]}


websocket_urlpatterns = [path("ws/member/", MemberSocket.as_asgi())]  # type: ignore[arg-type]
