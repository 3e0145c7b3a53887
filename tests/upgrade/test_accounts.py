from accounts.access import guest_logged_in
from accounts.models import Player, User
from games.archive.models import FinishedSeat
from tests.upgrade import release


def test_no_released_account_loses_its_address_or_is_taken_for_a_twin():
    assert release.player("ana").user.email
    assert not User.objects.filter(shares_email=True).exists()


def test_a_released_guests_games_move_to_the_account_that_they_log_in_to():
    guest, account = release.player("guest"), User.objects.create_user("Newcomer").player
    games, rooms = set(guest.finished_seats.all()), set(guest.seats.values_list("room", "seated"))
    assert games and rooms
    guest_logged_in.send(Player, guest=guest, player=account)
    assert set(FinishedSeat.objects.filter(player=account)) == games
    assert set(account.seats.values_list("room", "seated")) == rooms
