"""A newcomer's way through the site, where each step offers the next."""

from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from games.archive.models import FinishedGame
from games.rooms import lifecycle, lobby, seating
from games.rooms.models import Room
from games.training import catalogue, exercises
from games.training.models import Run
from tests.polyzoa.tables import play_out
from tests.support.browser import assert_accessible, connected
from tests.support.play import (
    bid,
    fresh,
    member,
    private_room,
    public_room,
    refused,
    run_out,
    seen_by,
    send,
)
from tests.training.helpers import best_answer, open_attempt, play, visitor

pytestmark = pytest.mark.django_db
# Just short of a held clock, and longer than even a test server's patient one.
HELD = timedelta(minutes=14)


def finish_the_match():
    run = Run.objects.get(mode="ladder")
    while not run.finished_at:
        exercises.act(run, run.answered, {"pass": "1"}, timezone.now())


def revealed(room, player):
    """Overpays on the Peek, which ends the lot."""
    bid(room, player, 3 * seen_by(room, player).table.high)
    return run_out(room)


def test_from_a_first_game_to_a_rated_one_with_everything_kept(site, browse):
    page = browse(375, has_touch=True, reduced_motion="reduce")

    def tap(role, name):
        page.get_by_role(role, name=name).first.tap()

    page.goto("/")
    tap("button", "Play now")
    connected(page)
    page.locator("#bid").fill("5000")
    tap("button", "Bid and lock in")
    tap("button", "Bid it anyway")
    tap("link", "Review my bids")

    expect(page.locator(".report")).to_contain_text("Paying too much to win early")
    tap("link", "Lesson: The early win")
    tap("button", "Try it")
    for then in ("Next", "Next", "Finish"):
        expect(page.locator(".option")).to_have_count(4)
        page.locator(".option").nth(int(best_answer(open_attempt()))).tap()
        tap("button", then)

    tap("link", "The ladder")
    tap("button", "Novice")
    expect(page.locator("#answer")).to_be_focused()
    page.keyboard.type("42")
    expect(page.locator("#answer")).to_have_value("42")
    finish_the_match()
    page.reload()

    tap("link", "Play a rated game")
    expect(page.locator("main")).to_contain_text("Nobody is waiting")
    assert_accessible(page)
    tap("button", "Sign up and play")
    page.get_by_label("Email").fill("newcomer@example.test")
    page.get_by_label("Password").fill("plum-orchard-77")
    lifecycle.quick_join("auction", member())
    tap("button", "Sign up")
    expect(page.locator("main")).to_contain_text("1 player to play against")
    tap("button", "Find a table")
    expect(page.locator("#waiting")).to_contain_text("2 of 4 seats taken")
    expect(page.locator("#waiting")).to_contain_text("1500?")

    page.goto("/me/")
    expect(page.locator(".history li")).to_have_count(1)
    expect(page.locator(".my-training")).to_contain_text(f"Lessons 1 of {len(catalogue.lessons())}")
    expect(page.get_by_role("link", name="Lesson: The early win")).to_be_visible()
    assert_accessible(page)


def test_a_practice_table_waits_while_its_player_reads_the_review(site, browse):
    me = member()
    room = lifecycle.practise("auction", me)
    send(room, me, type="dismiss_hints")
    assert revealed(room, me).due_at < timezone.now() + HELD
    page = browse(user=me.user, reduced_motion="reduce")
    page.goto(room.get_absolute_url())
    page.get_by_role("link", name="Review my bids").click()
    expect(page.locator(".report")).to_be_visible()
    assert fresh(room).due_at > timezone.now() + HELD

    page.get_by_role("button", name="Back to the table").first.click()
    page.get_by_role("button", name="Next lot").click()
    expect(page.locator("#room-bar")).to_contain_text("Lot 2")
    expect(page.locator("#clock")).to_be_visible()


def test_nobody_can_hold_up_a_street_or_other_people():
    me = member()
    with refused("not_held"):
        send(lifecycle.practise("auction", me), me, type="hold_reveal")
    ana, ben = member(), member()
    room = private_room(ana, ben)
    bid(room, ben, 1_00)
    assert revealed(room, ana).stage == "review"
    with refused("not_held"):
        send(room, ana, type="hold_reveal")


def test_a_review_offers_its_players_another_game_and_an_outsider_none(client):
    me = member()
    play_out(public_room(me, member(), game="books"))
    review = f"/games/{FinishedGame.objects.get().pk}/"
    assert "Play again" not in client.get(review).text
    client.force_login(me.user)
    assert 'action="/play/books/public/"' in client.get(review).text


def test_looking_at_the_quick_join_page_takes_no_seat(client):
    client.force_login(member().user)
    assert "Play a rated game" in client.get("/play/auction/public/").text
    assert "Play other people" in client.get("/play/books/public/").text
    assert 'href="/play/auction/public/"' in client.get("/ratings/").text
    assert not Room.objects.exists()


def test_a_table_that_everyone_has_left_is_not_offered():
    ana, ben = member(), member()
    room = public_room(ana, ben)
    seating.leave(room.code, ana)
    assert len(lobby.public_listings()) == 1
    seating.leave(room.code, ben)
    assert lobby.public_listings() == []


def test_the_first_to_finish_the_daily_five_is_not_compared_with_themselves():
    results = []
    for client in (visitor(), visitor()):
        client.post("/train/daily/")
        results.append(play(client, *[True] * 5))
    assert ["first to finish" in page for page in results] == [True, False]
    assert ["% got it" in page for page in results] == [False, True]


def test_only_its_owner_sees_the_training_on_a_profile(client):
    me = member()
    assert "Your training" not in client.get(me.get_absolute_url()).text
    client.force_login(me.user)
    assert "Your training" in client.get(me.get_absolute_url()).text
