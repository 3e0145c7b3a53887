from django.apps import AppConfig


class ArenaConfig(AppConfig):
    name = "games.arena"

    def ready(self) -> None:
        from games.archive import access, follow_ups
        from games.arena import ranking, receivers  # noqa: F401
        from games.arena.mode import CompetitionMode
        from games.arena.visibility import games_admitted
        from games.rooms import modes

        modes.register(CompetitionMode())
        access.admit(games_admitted)
        follow_ups.register(ranking.STANDINGS)
