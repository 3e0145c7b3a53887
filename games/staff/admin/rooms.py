from django.contrib import admin
from django.http import HttpRequest

from games.rooms.admin import RoomAdmin
from games.rooms.models import Room

admin.site.unregister(Room)


@admin.register(Room)
class SealedRoomAdmin(RoomAdmin):
    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django lets an address filter by any column, so `?due_at__gt=…` would find the secret lock time."""
        return lookup.split("__")[0] in self.fields
