from django.apps import AppConfig


class LeaderboardsConfig(AppConfig):
    name = "leaderboards"

    def ready(self) -> None:
        from accounts.access import guest_logged_in, guest_signed_up
        from leaderboards.ledger import list_on_boards, move_to_account

        guest_signed_up.connect(list_on_boards)
        guest_logged_in.connect(move_to_account)
