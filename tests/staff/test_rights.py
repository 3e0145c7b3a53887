"""Who may ban whom, what the log says, and editors that were left open."""

from importlib import import_module

import pytest
from django.apps import apps
from django.contrib.admin.models import LogEntry
from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import Permission
from django.core.exceptions import ValidationError

from accounts.agents import new_agent
from accounts.models import BarredName, Player, User
from accounts.players import rename
from accounts.removal import ban
from games.auction.models import CuratedLot
from leaderboards.models import Entry
from tests.staff.scenes import CURATED, curators_lot, logged, run_action, upload
from tests.staff.test_moderation import PLAYERS, USERS, play
from tests.support.play import guest, member, private_room

pytestmark = pytest.mark.django_db


def banned():
    return set(Player.objects.exclude(banned_at=None))


def values_in(*forms):
    return {field.html_name: field.value() for form in forms for field in form if field.value() is not None}


def test_a_banned_member_of_staff_loses_the_desk(desk, clerk, admin_client):
    run_action(admin_client, PLAYERS, "ban", clerk, reason="Cheating.")
    assert run_action(desk, PLAYERS, "unban", clerk, reason="Sorry.").status_code == 403
    assert banned() == {clerk}
    run_action(admin_client, PLAYERS, "unban", clerk, reason="Cleared.")
    assert desk.get(PLAYERS).status_code == 200


def test_only_a_superuser_decides_the_bans_of_staff_and_nobody_bans_a_superuser(desk, clerk, admin_client):
    boss, colleague, rude = User.objects.get(is_superuser=True).player, member(), guest()
    User.objects.filter(player=colleague).update(is_staff=True)
    page = run_action(desk, PLAYERS, "ban", boss, colleague, rude, reason="A coup.").text
    assert "is a superuser" in page and "ask a superuser" in page
    run_action(admin_client, PLAYERS, "ban", boss, reason="A slip.")
    assert banned() == {rude}
    ban(agent := new_agent(clerk.user, "Pet")[0])
    run_action(desk, PLAYERS, "unban", agent, reason="It is mine.")
    assert banned() == {rude, agent}


def test_the_admins_own_login_form_takes_no_guesses_even_from_staff(desk, clerk, admin_user):
    desk.post("/admin/login/", {"username": admin_user.username, "password": "password"})
    assert desk.get("/admin/").context["user"] == clerk.user


def test_a_name_that_staff_took_away_stays_away(desk):
    rude = member("Rude")
    page = f"{PLAYERS}{rude.pk}/change/"
    desk.post(page, {"name": "Polite", "reason": "Abuse."})
    rude.refresh_from_db()
    for name in "Rude", "RUD3", "Rude 2":
        with pytest.raises(ValidationError, match="took that name away"):
            rename(rude, name)
    with pytest.raises(ValidationError, match="took that name away"):
        new_agent(rude.user, "Rude")
    rename(rude, "Kind")
    desk.post(page, {"name": "Rude", "reason": "It is their surname."})
    assert Player.objects.get(pk=rude.pk).name == "Rude"


def test_only_a_superuser_renames_staff_or_their_agents(desk, clerk, admin_client, admin_user):
    User.objects.filter(player=(colleague := member())).update(is_staff=True)
    for player in admin_user.player, colleague, new_agent(colleague.user, "Pet")[0], clerk:
        page = f"{PLAYERS}{player.pk}/change/"
        assert desk.post(page, {"name": "Fool", "reason": "A coup."}).status_code == 403
        assert admin_client.post(page, {"name": f"Fine {player.pk}", "reason": "Asked."}).status_code == 302


def test_staff_who_look_after_logins_have_no_hold_on_other_staff(desk, clerk, admin_user):
    clerk.user.user_permissions.set(Permission.objects.all())
    User.objects.filter(player=(colleague := member())).update(is_staff=True)
    for user in admin_user, colleague.user, clerk.user:
        for page in "change/", "password/", "delete/":
            assert desk.post(f"{USERS}{user.pk}/{page}", {"post": "yes"}).status_code == 403
        for action in "dismiss", "delete_selected":
            run_action(desk, USERS, action, user, reason="A coup.", post="yes")
    friend = member().user
    run_action(desk, USERS, "make_staff", friend, reason="A coup.")
    typed = {"username": "friend", "is_active": "on", "is_staff": "on", "is_superuser": "on", "reason": "Hi."}
    assert desk.post(f"{USERS}{friend.pk}/change/", typed).status_code == 302
    assert set(User.objects.filter(is_staff=True)) == {admin_user, colleague.user, clerk.user}
    assert User.objects.get(is_superuser=True) == admin_user


def test_a_renamed_player_is_told_and_can_log_in_with_the_old_name(desk, client):
    rude = member("Rude")
    User.objects.filter(player=rude).update(username="user-1", password=make_password("a long secret"))
    desk.post(f"{PLAYERS}{rude.pk}/change/", {"name": "Polite", "reason": "For the log alone."})
    desk.post(f"{PLAYERS}{new_agent(rude.user, 'Pest')[0].pk}/change/", {"name": "Pet", "reason": "Abuse."})
    member("Rude")  # Someone else may take the name.
    for login, password in ("rude", "a wrong one"), ("RUD3", "a long secret"), ("rude", "a long secret"):
        assert "_auth_user_id" not in client.session
        client.post("/accounts/login/", {"login": login, "password": password})
    assert client.session["_auth_user_id"] == str(rude.user_id)
    for path in "/", "/train/":
        page = client.get(path).text
        assert "changed your name from “Rude” to “Polite”" in page and "“Pest” to “Pet”" in page
        assert "For the log alone" not in page
    assert client.post("/me/notice/dismiss/", {"next": "/train/"}).url == "/train/"
    assert "changed your name" not in client.get("/").text


def test_the_upgrade_recovers_an_old_name_from_the_log(desk):
    desk.post(f"{PLAYERS}{member('Rude One').pk}/change/", {"name": "Polite", "reason": "Abuse."})
    BarredName.objects.update(name="")
    import_module("accounts.migrations.0008_tell_renamed_players").recover_barred_names(apps, None)
    assert BarredName.objects.get().name == "Rude One"


def test_a_strike_that_reverses_nothing_is_not_logged(desk):
    play(ann := member(), member(), cheap=1)
    for _ in range(2):
        run_action(desk, "/admin/leaderboards/entry/", "strike_lots", Entry.objects.first(), reason="Bad.")
    run_action(desk, PLAYERS, "strike_players", ann, guest(), reason="Bad.")
    assert len(logged()) == 1


def test_nothing_is_done_to_a_person_or_a_room_without_a_reason(admin_client, clerk):
    ban(rude := guest())
    for path, action, row in [
        (PLAYERS, "unban", rude),
        (USERS, "make_staff", member().user),
        (USERS, "dismiss", clerk.user),
        ("/admin/rooms/room/", "close_rooms", private_room(guest(), game="books")),
    ]:
        before = logged()
        assert "Reason, for the log" in run_action(admin_client, path, action, row).text
        assert logged() == before
        run_action(admin_client, path, action, row, reason="Because.")
        assert logged()[-1].endswith(": Because.")


def test_the_log_names_people_as_players_know_them(admin_client):
    user = member("Bea").user
    run_action(admin_client, USERS, "make_staff", user, reason="Hired.")
    assert LogEntry.objects.get().object_repr == "Bea"
    LogEntry.objects.update(object_repr=user.username, user=user)
    import_module("games.staff.migrations.0003_name_logins_in_the_log").name_logins(apps, None)
    for path in "/admin/", "/admin/admin/logentry/", f"{USERS}{user.pk}/history/":
        page = admin_client.get(path).text
        assert "Hired." in page and user.username not in page, path


def test_a_lots_editor_left_open_does_not_undo_a_retirement(desk):
    upload(desk, curators_lot())
    lot = CuratedLot.objects.get()
    editor = f"{CURATED}{lot.pk}/change/"
    opened = desk.get(editor)
    assert 'name="last_log_line"' in opened.text
    form = opened.context["form"]
    run_action(desk, CURATED, "retire", lot)
    warned = desk.post(editor, values_in(form, *form.rows) | {"title": "Mine"})
    assert "Clerk changed this while you had it open: “Retired.”" in warned.text
    form = warned.context["form"]
    desk.post(editor, values_in(form, *form.rows) | {"is_active": "on"})
    assert CuratedLot.objects.values_list("title", "is_active").get() == ("Mine", False)


def test_a_logins_editor_left_open_does_not_undo_a_dismissal(admin_client, clerk):
    editor = f"{USERS}{clerk.user_id}/change/"
    form = admin_client.get(editor).context["adminform"].form
    run_action(admin_client, USERS, "dismiss", clerk.user, reason="Left.")
    typed = {name: form[name].value() for name in ("username", "is_active", "is_staff", "last_log_line")}
    assert "while you had it open" in admin_client.post(editor, typed | {"reason": "A typo."}).text
    assert not User.objects.get(pk=clerk.user_id).is_staff
    admin_client.post(editor, typed | {"reason": "Back.", "last_log_line": LogEntry.objects.get().pk})
    assert logged()[-1] == "Changed staff status: Back."
