from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.blocks import block
from accounts.models import Player
from accounts.personal_data import erase, stored_about
from games.anytime import lots
from games.notices.models import Announcement, Choice, Notice
from games.rivals import directory, live_challenges, online, reactions, waiting
from games.rivals.models import Reaction
from games.rooms import lifecycle, seating
from games.rooms.models import Room
from games.rooms.rematch import OFFER, rematch
from tests.polyzoa.test_screens import client_of
from tests.support.play import bid, fresh, guest, member, private_room, refused, run_out, seen_by

pytestmark = pytest.mark.django_db
OUCH = Reaction.Words.OUCH


@pytest.fixture
def ana():
    return member("Ana")


@pytest.fixture
def ben():
    return member("Bénédicte")


def win(room, winner, amount=1):
    """Plays to the reveal, and gives the lot."""
    bid(room, winner, amount)
    run_out(room)
    return room.finished_games.latest("number")


def go_offline(*players):
    long_ago = timezone.now() - timedelta(minutes=5)
    Player.objects.filter(pk__in=[player.pk for player in players]).update(seen_at=long_ago)


def test_members_find_each_other_by_part_of_a_name(client, ana, ben):
    guest("Benedict Guest")
    Player.objects.filter(pk=member("Benedick").pk).update(banned_at=timezone.now())
    assert client.get("/players/").url.startswith("/accounts/login/")
    assert list(directory.named("BENED", ana)) == [ben]
    assert not directory.named("%", ana)
    assert ben.get_absolute_url() in client_of(ana).get("/players/?q=bene").text
    assert "at most 24" in client_of(ana).get("/players/", {"q": "x" * 500}).text


def test_a_profile_shows_our_score_in_the_same_number_of_queries(ana, ben):
    room, mine = private_room(ana, ben, member()), client_of(ana)
    profits = [win(room, ana).seats.get(player=ana).score]

    def queries():
        mine.get(ben.get_absolute_url())
        with CaptureQueriesContext(connection) as captured:
            assert "Play live now" in mine.get(ben.get_absolute_url()).text
        return len(captured)

    few = queries()
    run_out(room)
    bid(room, ben, 0)
    win(room, room.seated()[2].player)
    run_out(room)
    assert win(room, ben, 9_000_00).seats.get(player=ben).score < 0
    [score] = directory.head_to_head(ana, ben)
    assert (score.ahead, score.level, score.behind, score.mine) == (2, 1, 0, profits[0])
    [theirs] = directory.head_to_head(ben, ana)
    assert (theirs.ahead, theirs.behind, theirs.mine) == (0, 2, score.theirs)
    assert queries() == few
    block(ben, ana)
    assert "/challenge" not in mine.get(ben.get_absolute_url()).text


def test_an_anytime_lot_names_no_rival_before_its_reveal_and_takes_reactions_after(ana, ben):
    room = lots.deal(ana)
    assert lots.deal(ben) == room
    assert not (directory.head_to_head(ana, ben) or directory.recent_rivals(ana) or waiting.calls())
    bid(room, ben, 0)
    lot = win(room, ana)
    assert directory.head_to_head(ana, ben)[0].ahead == 1 and list(directory.recent_rivals(ana)) == [ben]
    run_out(room)
    for _ in range(2):
        reactions.react(room.code, lot.pk, ana, OUCH)
    assert [str(notice) for notice in ben.notices.filter(kind="reaction")] == ["Ana says “Ouch”."]


def test_a_reaction_is_one_for_each_player_at_a_reveal_and_leaves_the_room_as_it_was(ana, ben):
    room = private_room(ana, ben)
    lot, path = win(room, ana), f"/rooms/{room.code}/react/"
    version = fresh(room).version
    assert client_of(ana).post(path, {"lot": lot.pk, "words": "my own words"}).status_code == 409
    assert client_of(member()).post(path, {"lot": lot.pk, "words": "ouch"}).status_code == 409
    for words in "ouch", "thanks":
        assert client_of(ana).post(path, {"lot": lot.pk, "words": words}).status_code == 204
    block(ben, ana)
    assert reactions.said_in(room.code) == [(lot.pk, ana.pk, "Ana", "Ouch", {ben.pk})]
    assert fresh(room).version == version
    hers, his, strangers = (
        client_of(each).get(f"/rooms/{room.code}/reactions/") for each in (ana, ben, member())
    )
    assert hers.json()["lot"] == str(lot.pk) and "<b>Ouch</b>" in hers.json()["html"]
    assert his.json() == {"lot": "", "html": his.json()["blank"], "blank": his.json()["blank"]}
    assert strangers.status_code == 404
    assert Client().get(f"/rooms/{room.code}/reactions/").status_code == 404
    assert "no-store" in hers["Cache-Control"]

    run_out(room)
    with refused("no_reveal"):
        reactions.react(room.code, lot.pk, ben, OUCH)
    win(room, ben)
    with refused("no_reveal"):
        reactions.react(room.code, lot.pk, ben, OUCH)
    assert stored_about(ana)["rivals.Reaction.seat__player"] == [{"seat__game": lot.pk, "words": "ouch"}]
    erase(ana)
    assert not Reaction.objects.exists()


def test_a_live_challenge_reaches_only_its_rival_and_starts_when_they_sit(ana, ben, time_machine):
    url = client_of(ana).post(f"/players/{ben.pk}/challenge/").url
    room = live_challenges.challenge(ana, ben)
    assert url == room.get_absolute_url() and live_challenges.challenge(ben, ana) == room
    assert [(str(each), each.path) for each in Notice.objects.filter(player=ben)] == [
        ("Ana challenges you to five lots, right now.", f"{url}#join")
    ]
    calls = waiting.calls()
    assert [len(waiting.calls_for(each, calls)) for each in (ana, ben, member())] == [0, 1, 0]
    waiting.answer(room.code, ben)
    assert (run_out(room).stage, seen_by(room).last_round, room.kind) == ("open", 5, "private")
    time_machine.move_to(timezone.now() + timedelta(seconds=10))
    waiting.tell()
    assert not ben.notices.unread()


def test_a_live_challenge_can_be_declined_and_not_be_used_to_pester(ana, ben):
    for _ in range(3):
        room = live_challenges.challenge(ana, ben)
        live_challenges.decline(room.code, member())
        assert waiting.calls()
        live_challenges.decline(room.code, ben)
        assert not waiting.calls() and not ben.notices.unread()
        assert "can't play just now" in seen_by(room, ana).notices[0]
    with refused("too_fast"):
        live_challenges.challenge(ana, ben)


@pytest.mark.parametrize("why", ["offline", "hidden", "blocked"])
def test_someone_offline_hidden_or_blocked_looks_the_same(ana, ben, why):
    assert list(directory.here_now(ana)) == [ben] and online.count(ana) == 2
    {"offline": go_offline, "hidden": lambda _: online.hide(ben, True), "blocked": lambda _: block(ben, ana)}[
        why
    ](ben)
    assert not directory.here_now(ana) and not directory.named("Bén", ana)[0].is_here
    with refused("not_here"):
        live_challenges.challenge(ana, ben)


def test_a_hidden_member_is_named_and_counted_nowhere(ana, ben):
    Choice.objects.create(player=ana, kind="waiting", site=True, mail=False, push=False)
    client_of(ben).post("/me/presence/", {"hidden": "1"})
    lifecycle.quick_join("auction", ben)
    waiting.tell()
    home = client_of(ana).get("/").text
    assert "members online" not in home and "A member" in home and ben.name not in home
    told = [waiting.calls()[0].name, str(ana.notices.get()), str(Announcement.objects.get())]
    assert all(text.startswith("A member") for text in told)


def test_play_now_prefers_a_waiting_person_whom_i_may_meet(client, ana, ben):
    def play_now(client):
        return Room.objects.get(pk=client.post("/play/now/").url.split("/")[2])

    assert play_now(client_of(ana)).kind == "practice"
    room, blocker = lifecycle.quick_join("auction", ben), member()
    block(blocker, ben)
    assert play_now(client).kind == play_now(client_of(blocker)).kind == "practice"
    lifecycle.create_room("auction", "public", ana)
    assert play_now(client_of(ana)) == room
    assert list(lifecycle.rooms_of(ana).filter(kind="public")) == [room]


def test_waiting_is_told_once_to_those_who_asked_and_withdrawn_when_it_ends(ana, ben, time_machine):
    blocker = member()
    for player in ana, ben, blocker:
        Choice.objects.create(player=player, kind="waiting", site=True, mail=False, push=False)
    member()
    block(blocker, ben)
    room = lifecycle.quick_join("books", ben)
    for _ in range(2):
        waiting.tell()
    assert Notice.objects.still_true().get().player == ana
    assert str(Announcement.objects.get()) == "Bénédicte is waiting for a game: Polyzoa Books."
    seating.leave(room.code, ben)
    lifecycle.quick_join("tickets", ben)
    time_machine.move_to(timezone.now() + timedelta(seconds=10))
    waiting.tell()
    assert not Notice.objects.still_true() and Announcement.objects.get().post_at is None


def test_an_auctions_rematch_keeps_its_settings_and_bots(ana, ben):
    room = private_room(ana, ben, start=False, clock_seconds=20, options={"lots": 1})
    seating.add_bot(room.code, ana, "novice")
    lifecycle.start(room.code, ana)
    while fresh(room).stage != "ended":
        bid(room, ana, 9_000_00) if fresh(room).stage == "open" else None
        run_out(room)
    page = client_of(ben).get(room.get_absolute_url()).text
    assert f"/rooms/{room.code}/rematch/" in page and f"/rooms/{room.code}/reviews/" in page
    assert "Lot 1" in client_of(ben).get(f"/rooms/{room.code}/reviews/").text
    assert client_of(member()).get(f"/rooms/{room.code}/reviews/").status_code == 404

    again = rematch(room.code, ben)
    assert OFFER in seen_by(room, ana).notices and rematch(room.code, ana) == again
    assert (again.clock_seconds, again.options["lots"]) == (20, 1)
    assert [seat.player.name for seat in again.seated()] == [ben.name, "Novice", "Ana"]
    block(ana, ben)
    with refused("no_rematch"):
        rematch(room.code, ben)


def test_a_first_books_practice_is_preceded_by_advice(client):
    def practise(game):
        return client.post(f"/play/{game}/practice/", {"may_advise": "1"}).url

    advice = client.get(practise("books")).text
    assert "every trade is with the house" in advice and not Room.objects.exists()
    assert client.get("/train/market/").status_code == 200
    assert practise("tickets").startswith("/rooms/")
    assert client.post("/play/books/practice/").url == practise("books")
