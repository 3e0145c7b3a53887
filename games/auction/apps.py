from django.apps import AppConfig


class AuctionConfig(AppConfig):
    name = "games.auction"

    def ready(self) -> None:
        from games.auction.game import AuctionGame
        from games.rooms.game import register

        register(AuctionGame())
