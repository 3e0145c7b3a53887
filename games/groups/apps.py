from django.apps import AppConfig


class GroupsConfig(AppConfig):
    name = "games.groups"

    def ready(self) -> None:
        from games.groups import receivers  # noqa: F401
        from games.groups.mode import GroupMode
        from games.rooms import modes

        modes.register(GroupMode())
