from django.apps import AppConfig


class AnytimeConfig(AppConfig):
    name = "games.anytime"

    def ready(self) -> None:
        from games.anytime import receivers  # noqa: F401
        from games.anytime.modes import ChallengeLot, RankedLot
        from games.rooms import modes

        modes.register(RankedLot())
        modes.register(ChallengeLot())
