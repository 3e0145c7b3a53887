"""My mistakes, and the way from a game's review to a lesson."""

from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from games.archive.models import FinishedGame, Visibility
from games.auction.models import CuratedLot, Lot, Series
from games.coach.tickets_grader import grade_table
from games.polyzoa.training.mistakes import replay_ticket
from games.rooms import lifecycle
from games.rules.tickets import record
from games.study.grading import graders
from games.study.models import Review
from games.training import catalogue, collecting
from games.training.models import Mistake
from tests.study.games import example, private_lot
from tests.support.follow_ups import drain
from tests.support.play import member, private_room, run_out, send
from tests.training.helpers import open_attempt, play, visitor


@pytest.fixture
def ungraded_overbidder(db):
    player = member()
    private_lot(player, member(), amount=5_000_00)
    return player


@pytest.fixture
def overbidder(ungraded_overbidder):
    drain()
    return ungraded_overbidder


def test_a_costly_bid_comes_back_spaced_out_until_it_is_learned(overbidder):
    client = visitor(overbidder)
    assert "1 due" in client.get("/train/").text
    with time_machine.travel(timezone.now(), tick=False) as clock:
        for is_right, wait in [(True, 24 * 60), (False, 10), (True, 24 * 60), (True, 3 * 24 * 60)]:
            assert "What do you bid on the Peek?" in client.post("/train/mistakes/").text
            assert "Nothing is due" in play(client, is_right)
            assert overbidder.mistakes.get().due_at == timezone.now() + timedelta(minutes=wait)
            clock.shift(timedelta(minutes=wait))
        client.post("/train/mistakes/")
        play(client, True)
    assert overbidder.mistakes.get().due_at is None


def test_the_puzzle_shows_only_what_the_seat_had_seen(overbidder):
    page = visitor(overbidder).post("/train/mistakes/").text
    assert page.count('class="card-face"') == 1 and "In your game" not in page


@pytest.mark.parametrize("secret", ["curated", "shared", "hidden"])
def test_a_lot_that_may_be_dealt_again_or_is_hidden_never_becomes_a_puzzle(ungraded_overbidder, secret):
    if secret == "curated":
        Lot.objects.update(curated=CuratedLot.objects.create(low=100, high=300))
    elif secret == "shared":
        Lot.objects.update(series=Series.objects.create())
    else:
        FinishedGame.objects.update(visibility=Visibility.HIDDEN)
    drain()
    assert "Nothing is due" in visitor(ungraded_overbidder).post("/train/mistakes/").text
    assert not Mistake.objects.exists()


def test_newer_mistakes_replace_only_those_that_were_never_tried(overbidder, monkeypatch):
    monkeypatch.setattr(collecting, "MOST_UNTRIED", 1)
    tried = overbidder.mistakes.get().game_id
    visitor(overbidder).post("/train/mistakes/")
    _, latest = (private_lot(overbidder, member(), amount=5_000_00) for _ in range(2))
    drain()
    assert set(overbidder.mistakes.values_list("game", flat=True)) == {tried, latest.pk}


def test_overpaying_at_books_asks_what_that_book_was_worth(db):
    player = member()
    room = private_room(player, member(), game="books")
    send(room, player, type="order", book="blue", side="no", price=95, quantity=30)
    run_out(room)
    lifecycle.close(room.code)
    run_out(room, 3)
    drain()
    assert "What is NO on Blue worth?" in visitor(player).post("/train/mistakes/").text
    assert open_attempt().judge(79).correct


def test_a_tickets_mistake_is_a_puzzle_that_the_same_choice_would_fail():
    tickets = record.restore(example("tickets-02"))
    seen = set()
    for decision in grade_table(tickets, 0):
        is_costly = decision.grade in ("mistake", "blunder") or decision.habit == "cash_out"
        if is_costly and (replayed := replay_ticket(tickets, 0, decision)):
            kind, puzzle = replayed
            seen.add(decision.habit)
            if decision.habit == "bad_line":
                bought = tickets.rounds[int(decision.step) - 1].bought
                side = next(
                    each.side for each in bought if (each.seat, str(each.question)) == (0, decision.subject)
                )
                same_choice = [side for _, side, _ in puzzle.lines].index(side)
            else:
                same_choice = 0 if decision.habit == "cash_out" else len(puzzle.lines)
            assert not kind.judge(kind.load(kind.dump(puzzle)), same_choice).correct
    assert seen == {"bad_line", "passed_edge", "cash_out"}


def test_a_review_links_to_the_lesson_on_its_mistake(overbidder):
    page = visitor(overbidder).get(Review.objects.get(player=overbidder).get_absolute_url()).text
    assert 'href="/train/lessons/the-early-win/">Lesson: The early win</a>' in page


def test_every_habit_of_the_coachs_has_one_kind_of_puzzle_that_cures_it():
    for game, curriculum in catalogue.curricula.all():
        cured = [habit for kind in curriculum.kinds for habit in kind.habits]
        assert sorted(cured) == sorted(graders.get(game.key).habits)
