from datetime import UTC, datetime, timedelta, timezone
from uuid import uuid4

import pytest
from django.db import IntegrityError, connection, transaction

from accounts.models import User
from accounts.players import new_guest, register
from leaderboards.boards import board_page, player_line
from leaderboards.history import career_profit
from leaderboards.ledger import enter_lot, rebuild
from leaderboards.models import AppendOnly, Band, Entry, Total
from leaderboards.periods import CAREER, Period
from leaderboards.strikes import results_together, strike
from leaderboards.totals import Score
from tests.leaderboards.scoring import NOON, member, score, strike_lot, strike_player

pytestmark = pytest.mark.django_db
DECEMBER, JANUARY = Period.month(2026, 12), Period.month(2027, 1)


@pytest.fixture
def ana():
    return member("Ana")


@pytest.fixture
def bea():
    return member("Bea")


def board(period=CAREER, pool="ranked"):
    return [(line.player.name, line.profit, line.played, line.won) for line in board_page(pool, period).lines]


def test_the_winner_scores_and_everyone_has_played(ana, bea):
    score(ana, 500, bea)
    score(bea, -120, ana)
    score(None, -9000, ana, bea)
    assert board() == board(DECEMBER) == [("Ana", 500, 3, 1), ("Bea", -120, 3, 1)]


def test_a_lot_is_scored_once(ana, bea):
    lot_id = uuid4()
    assert score(ana, 500, bea, lot_id=lot_id) and score(ana, 500, bea, lot_id=lot_id)
    assert board() == [("Ana", 500, 1, 1), ("Bea", 0, 1, 0)]
    with pytest.raises(IntegrityError):
        Entry.objects.create(lot_id=lot_id, player=ana, pool="ranked", revealed_at=NOON, profit=1)


def test_a_reveal_that_rolls_back_scores_nothing(ana):
    with transaction.atomic():
        score(ana, 500)
        transaction.set_rollback(True)
    assert not Entry.objects.exists() and not Total.objects.exists()


def test_a_wrong_pool_or_winner_is_an_error(ana, bea):
    with pytest.raises(ValueError, match="private"):
        score(ana, 1, pool="private")
    lot = {"lot_id": uuid4(), "pool": "ranked", "revealed_at": NOON, "profit": 1, "contested": True}
    with pytest.raises(ValueError, match="did not play"):
        enter_lot(player_ids=[ana.pk], winner_id=bea.pk, **lot)


def test_pools_never_mix(ana):
    score(ana, 1, pool="ranked"), score(ana, 20, pool="practice")
    assert [board(pool=pool) for pool in ("ranked", "practice", "agents")] == [
        [("Ana", 1, 1, 1)],
        [("Ana", 20, 1, 1)],
        [],
    ]


def test_a_month_ends_at_midnight_utc(ana):
    midnight = datetime(2027, 1, 1, tzinfo=UTC)
    score(ana, 1, at=midnight - timedelta(microseconds=1))
    score(ana, 20, at=midnight)
    score(ana, 300, at=datetime(2027, 1, 1, 8, tzinfo=timezone(timedelta(hours=9))))
    assert (board(DECEMBER), board(JANUARY)) == ([("Ana", 301, 2, 2)], [("Ana", 20, 1, 1)])
    assert rebuild() == []


def test_ten_uncontested_gains_count_in_a_utc_day(ana, bea):
    late, eleventh = NOON.replace(hour=23, minute=59, second=59), uuid4()
    assert score(ana, -7, bea, contested=False) and score(ana, 0, bea, contested=False)
    assert all(score(ana, 100, bea, contested=False) for _ in range(10))
    assert not score(ana, 100, bea, contested=False, at=late, lot_id=eleventh)
    assert not score(ana, 100, bea, contested=False, at=late, lot_id=eleventh)
    assert board()[0] == ("Ana", 993, 13, 13)

    assert score(ana, -3, bea, contested=False)
    assert score(ana, 1000, bea, contested=True)
    assert score(bea, 100, ana, contested=False)
    assert score(ana, 10_000, bea, contested=False, at=late + timedelta(seconds=1))
    assert board()[0][1] == 11_990


@pytest.mark.parametrize(("pool", "counts"), [("practice", True), ("agents", False)])
def test_only_the_public_pools_limit_uncontested_gains(ana, pool, counts):
    assert all(score(ana, 100, pool=pool, contested=False) for _ in range(10))
    assert score(ana, 100, pool=pool, contested=False) == counts
    assert score(ana, 100, contested=False)


def test_a_long_day_earns_one_uncontested_gain_for_every_ten_lots(ana):
    for _ in range(108):
        score(ana, 100, contested=False)
    assert [score(ana, 100, contested=False) for _ in range(3)] == [False, True, False]


def test_a_pairs_lots_are_struck_for_the_two_of_them_alone(ana, bea):
    cal = member("Cal")
    score(ana, 500, bea)
    score(cal, 70, ana, bea)
    score(ana, 9, cal)
    assert strike(results_together(ana, bea), "One person") == 4
    assert strike(results_together(bea, ana), "Again") == 0
    assert board() == [("Cal", 70, 2, 1), ("Ana", 9, 1, 1)]


def test_a_guests_lots_show_once_they_sign_up():
    guest = new_guest("Cal")
    score(guest, 250, pool="practice")
    assert board(pool="practice") == []
    assert not player_line(guest, "practice", CAREER).listed
    [user] = User.objects.bulk_create([User(username="cal")])
    register(user, "Cal", guest)
    assert board(pool="practice") == board(DECEMBER, "practice") == [("Cal", 250, 1, 1)]
    assert rebuild() == []


def test_a_deleted_account_keeps_its_place_without_its_name(ana):
    score(ana, 250)
    ana.user.delete()
    assert board() == [(f"Former player {ana.pk}", 250, 1, 1)]
    assert rebuild() == []


def test_striking_a_lot_reverses_it_once_in_its_own_month(ana, bea):
    lot_id = uuid4()
    score(ana, 500, bea, lot_id=lot_id)
    score(ana, 30, bea, at=NOON + timedelta(days=30))
    assert [strike_lot(lot_id, "Boosting"), strike_lot(lot_id, "Again")] == [2, 0]
    score(ana, 500, bea, lot_id=lot_id)
    assert board(DECEMBER) == []
    assert board() == board(JANUARY) == [("Ana", 30, 1, 1), ("Bea", 0, 1, 0)]
    assert Entry.objects.filter(reason="Boosting").count() == 2
    assert [point.profit for point in career_profit(ana, "ranked")] == [30]
    assert rebuild() == []


def test_striking_a_player_leaves_their_rivals_results(ana, bea):
    score(ana, 500, bea), score(bea, 40, ana)
    assert strike_player(ana, "Second account") == 2
    assert board() == [("Bea", 40, 2, 1)]
    assert player_line(ana, "ranked", CAREER) is None


def test_entries_are_never_changed(ana):
    score(ana, 500)
    entry = Entry.objects.get()
    for change in (
        entry.save,
        entry.delete,
        Entry.objects.all().delete,
        lambda: Entry.objects.update(profit=0),
    ):
        with pytest.raises(AppendOnly):
            change()


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE leaderboards_entry SET profit = 0",
        pytest.param("DELETE FROM leaderboards_entry", marks=pytest.mark.postgres),
    ],
)
def test_the_database_itself_guards_the_ledger(ana, statement):
    score(ana, 500)
    with pytest.raises(IntegrityError, match="append-only"), transaction.atomic():
        connection.cursor().execute(statement)
    assert Entry.objects.get().profit == 500


def test_a_rebuild_mends_and_reports_every_kind_of_difference(ana, bea):
    score(ana, 500, bea)
    Total.objects.filter(player=ana, period=0).update(profit=9)
    Total.objects.filter(player=ana, period=202612).delete()
    Total.objects.filter(player=bea, period=0).update(listed=False)
    Total.objects.create(player=bea, pool="agents", period=0, profit=7, played=1)
    differences = rebuild()
    assert [(found.board, found.ledger) for found in differences] == [
        (Score(9, 1, 1), Score(500, 1, 1)),
        (Score(), Score(500, 1, 1)),
        (Score(7, 1, 0), Score()),
        (Score(0, 1, 0), Score(0, 1, 0)),
    ]
    assert "the board had 9 cents" in str(differences[0])
    assert board() == board(DECEMBER) == [("Ana", 500, 1, 1), ("Bea", 0, 1, 0)]
    assert board(pool="agents") == rebuild() == []


def test_a_rebuild_mends_the_counts_behind_the_ranks(ana, bea):
    score(ana, 500, bea)
    Band.objects.filter(period=0, floor__gt=0).update(players=3)
    assert player_line(bea, "ranked", CAREER).rank == 4
    assert list(map(str, rebuild())) == ["The ranked board, Career: its players were miscounted"]
    assert player_line(bea, "ranked", CAREER).rank == 2


def test_career_profit_is_thinned_but_ends_on_the_total(ana):
    assert career_profit(ana, "ranked") == []
    for day in reversed(range(7)):
        score(ana, day, at=NOON + timedelta(days=day))
    points = career_profit(ana, "ranked", most_points=3)
    assert [(point.lots, point.profit) for point in points] == [(1, 0), (4, 6), (7, 21)]
