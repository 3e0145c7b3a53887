from django.apps import AppConfig


class GroupsConfig(AppConfig):
    name = "games.groups"

    def ready(self) -> None:
        from accounts import names
        from games.archive import access
        from games.groups import nicknames, receivers, results  # noqa: F401
        from games.groups.mode import GroupMode
        from games.rooms import modes

        modes.register(GroupMode())
        access.admit(results.hosted_games)
        names.companion_finders.append(nicknames.companions)
