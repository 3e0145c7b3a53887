from django.apps import AppConfig


class RoomsConfig(AppConfig):
    name = "games.rooms"

    def ready(self) -> None:
        from games.rooms import receivers  # noqa: F401
        from games.rooms.live import pushes  # noqa: F401
