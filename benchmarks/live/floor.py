"""A bare Channels consumer that does one ORM `create()` per message, on the product's threads and pool."""

import json
import uuid

import django

django.setup()

from channels.generic.websocket import AsyncWebsocketConsumer  # noqa: E402

from games.rooms.live.background import in_database  # noqa: E402
from games.rooms.models import Queue  # noqa: E402


class Floor(AsyncWebsocketConsumer):
    channel_layer_alias = "none"

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        await in_database(lambda: Queue.objects.create(name=uuid.uuid4().hex))
        await self.send(json.dumps({"type": "ack", "id": json.loads(text_data or "").get("id")}))


application = Floor.as_asgi()
