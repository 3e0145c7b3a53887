from accounts.access import guest_logged_in
from accounts.confirmation import check_may_compete, confirmed_address
from accounts.doors import is_kept_out
from accounts.models import Player, User
from games.archive.models import FinishedSeat
from tests.accounts.visits import confirm, set_site
from tests.courses.classroom import logged_in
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


def test_released_accounts_still_play_ranked_and_see_a_site_that_later_closes(mailoutbox):
    set_site(sign_up="domains", domains="example.edu", members_only=True)
    for player in Player.objects.filter(user__isnull=False, banned_at=None):
        check_may_compete(player)
        assert not is_kept_out(player)
    ana = release.player("ana")
    client = logged_in(ana)
    assert "isn't confirmed yet" in client.get("/me/settings/").text
    client.post("/accounts/email/send/")
    confirm(client, mailoutbox)
    assert confirmed_address(ana.user) == ana.user.email
    assert client.get("/me/data.json").json()["you"]["archive.FinishedSeat.player"]
