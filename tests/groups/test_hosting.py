"""A host's tools: the code, the projector, who may watch, and co-hosts."""

from datetime import timedelta
from decimal import Decimal

import pytest
from channels.db import database_sync_to_async as sync
from django.db.models import Q
from django.test import Client

from accounts import removal
from config.logs import redact
from games.archive.models import FinishedGame
from games.groups import membership, organisers, rounds
from games.groups.standings import standings
from games.rooms import seating
from games.rooms.watching import check_may_watch
from games.rules.refusal import Refusal
from tests.groups.test_groups import SETUP, download, group_of, play_out
from tests.support.frames import Socket
from tests.support.play import bid, guest, member, refused

pytestmark = pytest.mark.django_db


def played(host, count=2):
    group = group_of(host, count, lots=1, table_size=2)
    rounds.start_round(group)
    play_out(group, lambda room, seat: bid(room, seat.player, 20000 * seat.number))
    return group


def control(client, group, **order):
    return client.post(f"/groups/{group.code}/control/", order)


def logged_in(player):
    client = Client()
    client.force_login(player.user)
    return client


def test_each_table_gets_its_own_lots_unless_the_host_asks(client, host):
    assert not client.get("/groups/new/").context["form"]["same_lots"].value()


def test_the_host_sees_when_the_code_lapses_and_can_renew_it(client, host, time_machine):
    time_machine.move_to("2027-01-04 09:30Z", tick=False)
    client.force_login(host.user)
    group = group_of(host, 0)
    assert "Mon 11 Jan, 09:30 UTC" in client.get(group.get_absolute_url()).text
    time_machine.shift(timedelta(days=8))
    assert "The code lapsed" in client.get(group.get_absolute_url()).text
    with refused("group_over"):
        membership.join(group, guest())
    control(client, group, do="renew")
    assert "Tue 19 Jan, 09:30 UTC" in client.get(group.get_absolute_url()).text
    membership.join(group, guest())


def test_a_group_can_be_finished_before_any_round_and_stays_finished(client, host):
    group = group_of(host, 1)
    assert "Finish without playing" in client.get(group.get_absolute_url()).text
    control(client, group, do="finish")
    assert "No round was played" in client.get(group.get_absolute_url()).text
    assert "This group has finished" in client.get(f"/screen/{group.screen_key}/").text
    with refused("group_over"):
        rounds.renew(group)


def test_only_the_host_and_its_players_open_a_games_replay(client, host):
    group = played(host)
    url = FinishedGame.objects.get().get_absolute_url()
    assert url in client.get(f"/groups/{group.code}/replays/").text
    assert client.get(url).status_code == 200
    other_host = member()
    group_of(other_host, 0)
    assert logged_in(other_host).get(url).status_code == Client().get(url).status_code == 404


def test_only_members_and_the_host_may_watch(client, host):
    group, late = group_of(host, 2), guest()
    room = rounds.start_round(group).rooms().get()
    membership.join(group, late)
    assert client.get(room.get_absolute_url()).status_code == 200
    check_may_watch(room.code, late.pk)
    assert Client().get(room.get_absolute_url()).status_code == 404
    rounds.end_round(group)
    for player in group.players():
        membership.leave(group, player, removed=True)
        with refused("not_invited"):
            check_may_watch(room.code, player.pk)


async def test_a_removed_members_open_page_is_cut_off(transactional_db):
    def set_up():
        group, watcher = group_of(member(), 2), member()
        room = rounds.start_round(group).rooms().get()
        membership.join(group, watcher)
        return group, room, watcher

    group, room, watcher = await sync(set_up)()
    async with Socket(room.code, watcher) as socket:
        assert (await socket.next())["type"] == "view"
        await sync(membership.leave)(group, watcher, removed=True)
        assert (await socket.receive_output(5))["type"] == "websocket.close"
    async with Socket(room.code, watcher) as socket:
        assert "not_invited" in str(await socket.next())


def test_someone_let_back_has_their_results_and_their_seat(client, host):
    group = played(host)
    before, player = standings(group).rows, group.players()[0]
    room = rounds.start_round(group).rooms().get()
    control(client, group, remove=player.pk)
    assert f"Let {player.name} back in" in client.get(group.get_absolute_url()).text
    assert len(standings(group).rows) == 1
    control(client, group, let_back=player.pk)
    assert standings(group).rows == before
    assert player in [seat.player for seat in seating.join(room.code, player).seated()]


def test_the_standings_download(client, host):
    group = played(host, 4)
    rows = download(client, group, "standings")
    assert len(rows) == 4 and {(row["skill"], row["points"]) for row in rows} == {("", "")}
    assert [(int(row["place"]), row["player"], Decimal(row["profit"]) * 100) for row in rows] == [
        (row.place, row.name, row.profit) for row in standings(group).rows
    ]


def test_the_projectors_link_needs_no_login_and_can_be_replaced(client, host):
    group, projector = played(host), Client()
    link = f"/screen/{group.screen_key}/"
    assert f"{link}status/" in projector.get(link.lower()).text
    assert group.players()[0].name in projector.get(f"{link}status/").text
    debrief = projector.get(f"{link}debrief/").text
    assert "The winner overpaid" in debrief and ".csv" not in debrief
    assert group.screen_key not in redact(f"GET {link}status/") + projector.get(group.get_absolute_url()).text

    control(client, group, do="replace_screen")
    assert [projector.get(link + page).status_code for page in ("", "status/", "debrief/")] == [404] * 3
    assert projector.get(f"{link}status/", headers={"HX-Request": "true"})["HX-Refresh"] == "true"
    group.refresh_from_db()
    assert projector.get(f"/screen/{group.screen_key}/").status_code == 200
    removal.ban(host)
    assert projector.get(f"/screen/{group.screen_key}/").status_code == 404


def test_an_organiser_adds_hosts_limits_entry_and_is_linked_to(host, monkeypatch):
    group, cohost, invited = played(host), member(), guest()

    class Club(organisers.Organiser):
        def cohosted_by(self, player):
            return Q(pk=group.pk if player == cohost else 0)

        def home_of(self, group):
            return organisers.Home("Chess club", "/club/", "club")

        def check_may_join(self, group, player):
            if player != invited:
                raise Refusal("not_invited", "Club members only.")

    monkeypatch.setattr(organisers, "_organisers", [Club()])
    desk, stranger = logged_in(cohost), Client()
    assert desk.get(FinishedGame.objects.get().get_absolute_url()).status_code == 200
    page = stranger.post(f"/groups/{group.code}/join/", {"name": "Anna"}, follow=True)
    assert "Club members only." in page.text and 'href="/club/"' in page.text
    assert not page.context["visitor"]
    membership.join(group, invited)
    desk.post(f"/groups/{group.code}/join/")
    assert desk.post(group.get_absolute_url(), SETUP).url.startswith("/rooms/")
