from django.apps import AppConfig


class TrainingConfig(AppConfig):
    name = "games.training"

    def ready(self) -> None:
        from games.archive import follow_ups
        from games.training import collecting, receivers  # noqa: F401
        from leaderboards.ratings.tabs import add_tab

        add_tab("Puzzles", "training:ranking")
        follow_ups.register(collecting.MISTAKES)
