from django.apps import AppConfig


class StudyConfig(AppConfig):
    name = "games.study"

    def ready(self) -> None:
        from games.archive import follow_ups
        from games.study import receivers, reviews  # noqa: F401

        follow_ups.register(reviews.GRADES, reviews.LATE_GRADES)
