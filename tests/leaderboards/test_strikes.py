from datetime import timedelta
from random import Random

import pytest
from django.contrib.admin.models import LogEntry

from accounts.agents import new_agent
from games.api import results
from leaderboards import ledger, strikes
from leaderboards.boards import board_page
from leaderboards.models import Entry, Rating, Strike
from leaderboards.periods import CAREER
from tests.leaderboards.rated import everything, finish, points
from tests.leaderboards.scoring import NOON, member, score, strike_lot, strike_player
from tests.staff.conftest import clerk, desk  # noqa: F401
from tests.staff.scenes import run_action
from tests.support.racing import race

pytestmark = pytest.mark.django_db
PLAYERS, STRIKES = "/admin/accounts/player/", "/admin/leaderboards/strike/"


def board():
    return [(line.player.name, line.profit, line.played) for line in board_page("ranked", CAREER).lines]


@pytest.fixture
def people():
    people, rng = [member(name) for name in ("Ana", "Bea", "Cal", "Dov")], Random(1)
    for number in range(12):
        seated = rng.sample(people, rng.randint(2, 4))
        finish(*seated, price=rng.randrange(270_00, 330_00), at=NOON + timedelta(hours=number * 9))
    return people


def test_striking_a_player_leaves_their_rivals_ratings_exactly_as_they_were(people):
    ana, *rivals = people

    def ratings():
        points()
        return list(
            Rating.objects.filter(player__in=rivals).order_by("pk").values_list("value", "deviation", "lots")
        )

    before = ratings()
    strike_player(ana, "Second account")
    assert ratings() == [pytest.approx(each) for each in before]
    assert Rating.objects.values_list("points", "lots").get(player=ana) == (1500, 0)


def test_undoing_a_strike_restores_everything_by_adding_to_the_ledger(people):
    before, entries = (board(), everything()), list(Entry.objects.order_by("pk").values())
    for _ in range(2):
        struck = strike_player(people[0], "A mistake")
        assert (board(), everything()) != before
        strike = Strike.objects.latest("pk")
        assert [strikes.undo(strike, "Cleared"), strikes.undo(strike, "Again")] == [struck, None]
        assert (board(), everything()) == before
    assert list(Entry.objects.order_by("pk").values())[: len(entries)] == entries
    assert Entry.objects.count() == len(entries) + 4 * struck
    assert ledger.rebuild() == []


def test_the_api_calls_a_result_struck_only_while_it_is():
    one, other = (new_agent(member(name).user, f"{name}bot")[0] for name in ("Ana", "Bea"))
    finish(one, other, pool="agents")

    def told():
        [game] = results._finished(one, "auction", 1).games
        return game.counted, game.why

    before = told()
    strike_player(one, "A mistake")
    assert told() == (0, "struck") != before
    strikes.undo(Strike.objects.get(), "Cleared")
    assert told() == before


def test_a_result_under_two_strikes_comes_back_only_with_both_undone():
    ana, bea = member("Ana"), member("Bea")
    score(ana, 500, bea)
    strike_player(ana, "Her own")
    strike_lot(Entry.objects.first().lot_id, "A bad market")
    first, second = Strike.objects.order_by("pk")
    assert (strikes.undo(first, "Cleared"), board()) == (0, [])
    assert (strikes.undo(second, "Cleared"), board()) == (2, [("Ana", 500, 1), ("Bea", 0, 1)])


@pytest.mark.django_db(transaction=True)
def test_undoing_and_striking_at_once_keep_the_ledger_and_the_strikes_in_step():
    ana = member("Ana")
    score(ana, 500, member("Bea"))
    strike_player(ana, "First")
    strike = Strike.objects.get()
    race(*[lambda: strikes.undo(strike, "Cleared")] * 2, lambda: strike_player(ana, "Second"))
    assert (("Ana", 500, 1) in board()) == Entry.objects.unstruck().filter(player=ana).exists()
    assert ledger.rebuild() == []


def test_staff_are_told_first_what_a_strike_will_change(desk, people, time_machine):  # noqa: F811
    ana, bea = people[:2]
    points()
    Rating.objects.update(listed_until=NOON + timedelta(days=9999))
    before, lots = board(), ana.rating.lots
    page = run_action(desk, PLAYERS, "strike_players", ana).text
    assert f"Ana loses {lots} results" in page
    assert f"{lots} of {lots} rated lots. They leave the ratings list." in page
    assert "Rivals at the same tables (3) keep their results and their rated lots. Up to 1 will leave" in page
    page = run_action(desk, PLAYERS, "strike_their_lots", ana).text
    assert "Bea loses" in page and f"of {bea.rating.lots} rated lots. They may leave" in page
    assert "Up to 4 will leave" in page and "Rivals at" not in page
    assert board() == before


def test_staff_undo_a_strike_with_a_reason(desk):  # noqa: F811
    score(ana := member("Ana"), 500, member("Bea"))
    run_action(desk, PLAYERS, "strike_players", ana, reason="Twin")
    strike = Strike.objects.get()
    assert "1 result of Ana: Twin" in run_action(desk, STRIKES, "undo", strike).text
    assert len(board()) == 1
    assert "Results restored: 1." in run_action(desk, STRIKES, "undo", strike, reason="Siblings").text
    assert "undone already" in run_action(desk, STRIKES, "undo", strike, reason="Siblings").text
    assert (len(board()), LogEntry.objects.latest("pk").change_message) == (2, "Undone: Siblings")


def test_only_a_superuser_strikes_or_restores_the_results_of_staff(desk, clerk, admin_client):  # noqa: F811
    pet, ana = new_agent(clerk.user, "Pet")[0], member("Ana")
    score(clerk, -500, ana), score(pet, -500, pool="agents")
    for path, action, row in [
        (PLAYERS, "strike_players", clerk),
        (PLAYERS, "strike_players", pet),
        (PLAYERS, "strike_their_lots", ana),
        ("/admin/leaderboards/entry/", "strike_lots", Entry.objects.get(player=ana)),
    ]:
        assert "Only a superuser" in run_action(desk, path, action, row, reason="My loss").text
    assert not Strike.objects.exists()
    run_action(admin_client, PLAYERS, "strike_players", clerk, reason="Cheating")
    assert "Only a superuser" in run_action(desk, STRIKES, "undo", Strike.objects.get(), reason="No").text
    assert board() == [("Ana", 0, 1)]
