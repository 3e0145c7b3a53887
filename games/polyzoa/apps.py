from django.apps import AppConfig


class PolyzoaConfig(AppConfig):
    name = "games.polyzoa"

    def ready(self) -> None:
        from games.polyzoa.game import BooksGame, TicketsGame
        from games.rooms.game import register

        register(BooksGame())
        register(TicketsGame())
