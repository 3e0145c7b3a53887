from django.apps import AppConfig
from django.db.models.signals import post_save


class AuctionConfig(AppConfig):
    name = "games.auction"

    def ready(self) -> None:
        from games.auction.appraisal import appraise_once_revealed
        from games.auction.game import AuctionGame
        from games.rooms.game import register

        register(AuctionGame())
        post_save.connect(appraise_once_revealed, sender="auction.Lot")
