from django.apps import AppConfig
from django.db.models.signals import post_save


class StudyConfig(AppConfig):
    name = "games.study"

    def ready(self) -> None:
        from games.study.appraisal import appraise_once_revealed

        post_save.connect(appraise_once_revealed, sender="auction.Lot")
