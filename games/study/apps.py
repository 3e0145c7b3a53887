from importlib import import_module

from django.apps import AppConfig


class StudyConfig(AppConfig):
    name = "games.study"

    def ready(self) -> None:
        import_module("games.study.receivers")
