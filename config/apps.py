from importlib import import_module

from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        # Shared tasks bind to the Celery app once it has been imported.
        import_module("config.celery")
