from django.apps import AppConfig


class TrainingConfig(AppConfig):
    name = "games.training"

    def ready(self) -> None:
        from games.training import receivers  # noqa: F401
        from leaderboards.ratings.tabs import add_tab

        add_tab("Puzzles", "training:ranking")
