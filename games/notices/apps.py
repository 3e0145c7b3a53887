from importlib import import_module

from django.apps import AppConfig


class NoticesConfig(AppConfig):
    name = "games.notices"

    def ready(self) -> None:
        import_module("games.notices.receivers")
        import_module("games.notices.webhook")
