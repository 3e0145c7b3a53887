from django.apps import AppConfig


class LeaderboardsConfig(AppConfig):
    name = "leaderboards"

    def ready(self) -> None:
        from accounts.access import guest_signed_up
        from leaderboards.ledger import list_on_boards

        # A guest who logs in instead brings no results, or people would log in only after a win.
        guest_signed_up.connect(list_on_boards)
