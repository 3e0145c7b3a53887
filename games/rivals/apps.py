from django.apps import AppConfig


class RivalsConfig(AppConfig):
    name = "games.rivals"

    def ready(self) -> None:
        from games.notices.telling import register
        from games.rivals import live_challenges, reactions, waiting
        from games.rooms import modes

        modes.register(live_challenges.LiveChallenge())
        register(live_challenges.INVITED, reactions.REACTED, waiting.WAITING)
