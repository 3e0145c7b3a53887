from collections import Counter
from decimal import Decimal
from random import Random
from statistics import fmean

import pytest

from games.archive.models import FinishedGame
from games.auction import debrief
from games.auction.archiving import as_recorded
from games.auction.group_play import EXPERIMENTS
from games.bots.margin import expected_value
from games.bots.valuation import believe
from games.groups import rounds
from games.groups.comparison import Measure, compare
from games.groups.experiments import assign
from games.groups.hosting import estimates_in
from games.groups.results import Row, exports, rows_of
from games.rooms.web.screens import live_html
from games.rules.intervals import difference, interval_of
from games.study.reviews import review_of
from tests.groups.test_groups import SETUP, download, group_of, play_out
from tests.support.play import bid, run_out, seen_by, send


@pytest.mark.parametrize("experiment", EXPERIMENTS, ids=lambda each: each.key)
def test_everyone_is_seated_once_and_nobody_is_favoured(experiment):
    rng = Random(0)
    for people in [*range(8, 40), 200]:
        seatings = assign(range(people), 4, experiment, rng)
        assert sorted(person for table, _ in seatings for person in table) == list(range(people))
        assert all(len(table) == (its.people or len(table)) <= 4 for table, its in seatings)
        assert all(len(table) > 1 or its.bots for table, its in seatings)
        assert {its.label for _, its in seatings} >= {its.label for its in experiment.conditions}
    treated = Counter(
        person
        for _ in range(1000)
        for table, its in assign(range(13), 4, experiment, rng)
        for person in table
        if its is experiment.conditions[1]
    )
    assert len(treated) == 13 and max(treated.values()) - min(treated.values()) < 100


def test_intervals_agree_with_the_t_table():
    # The standard error is √(5/3 ÷ 4), and t for 3 degrees of freedom is 3.182.
    assert interval_of([1, 2, 3, 4]).margin == pytest.approx(2.054, abs=0.005)
    # Equal variances give 6 degrees of freedom, where t is 2.447.
    gap = difference([1, 2, 3, 4], [3, 4, 5, 6])
    assert (gap.mean, gap.margin, gap.excludes_zero) == (2, pytest.approx(2.234, abs=0.005), False)
    assert interval_of([1, 2, 3]).margin is None and difference([1, 2, 3], [3, 4, 5, 6]).margin is None


def test_intervals_keep_their_coverage_when_a_tables_players_are_alike():
    rng, conditions, held = Random(0), dict(enumerate("aaaaabbbbbbbb")), []
    for _ in range(1000):
        moods = {
            table: rng.gauss(0, 1) if its == "a" else rng.gauss(2, 3) for table, its in conditions.items()
        }
        rows = [Row(1, table, "", "") for table in conditions for _ in range(6)]
        measure = Measure("", lambda row, moods=moods: moods[row.table] + rng.gauss(0, 0.3))
        gap = compare(measure, rows, "ab", conditions).gap
        held.append(abs(gap.mean - 2) <= gap.margin)
    assert 0.93 < fmean(held) < 0.97


def guess_and_bid(room, seat):
    """A sound guess from one's own cards. A lone bid from the best of them wins on the Peek."""
    people = [each.player for each in room.seated()]
    guesses = {player: round(believe(seen_by(room, player).table).mean()) for player in people}
    send(room, seat.player, type="typed_estimate", text=f"{guesses[seat.player] / 100:.2f}")
    if seat.player == max(people, key=guesses.get):
        bid(room, seat.player, guesses[seat.player])


def test_an_experiment_reaches_the_debrief_and_the_spreadsheet(client, host):
    group = group_of(host, 24)
    setup = {**SETUP, "same_lots": "", "experiment": "table_size", "asks_estimates": "on", "lots": 2}
    client.post(group.get_absolute_url(), setup)
    play_out(group, guess_and_bid)

    rows, games = download(client, group, "bids"), FinishedGame.objects.with_players()
    assert Counter((row["condition"], row["table_size"]) for row in rows) == {
        ("Tables of 2", "2"): 16,
        ("Tables of 4", "4"): 32,
    }
    assert all(row["estimate"] == row["coach_estimate"] for row in rows)
    given, game = estimates_in(games), games[0]
    assert sorted(given.values()) == sorted(Decimal(row["estimate"]) * 100 for row in rows)
    assert (game.pk, 0, review_of(game, 0).decisions[0]["step"]) in given

    page = client.get(f"/groups/{group.code}/debrief/")
    (_, figures), (_, experiment) = page.context["sections"]
    overpaid = {2: [], 4: []}
    for auction in (as_recorded(game.record) for game in games):
        middle = (auction.lot.low + auction.lot.high) / 2
        overpaid[auction.seats].append(100 * (auction.result.price - expected_value(auction)) / middle)
    gap = experiment["comparisons"][0].gap
    assert gap.mean == pytest.approx(fmean(overpaid[4]) - fmean(overpaid[2])) and gap.margin
    assert figures["estimates"]["winner"].mean > figures["estimates"]["everyone"].mean
    assert "The winner guessed higher than the rest of the table" in page.text
    assert ">4 tables<" in page.text and "Too little data" not in page.text


def test_tables_that_share_one_lot_are_too_little_data_and_a_wild_bid_is_capped(client, host):
    group = group_of(host, 8, table_size=2, lots=1, same_lots=True)
    rounds.start_round(group)
    play_out(group, lambda room, seat: bid(room, seat.player, 10**10 * seat.number))
    assert "Too little data" in client.get(f"/groups/{group.code}/debrief/").text
    bids = debrief.Bids([row for row, _ in rows_of(group, "auction", exports.get("auction"))], [1])
    assert bids.observe(bids.wins, debrief.actual_overpayment) == [100]


def test_a_player_against_bots_has_a_full_table_for_the_whole_round(client, host):
    group = group_of(host, 4, table_size=3, experiment="rivals")
    rounds.start_round(group)
    play_out(group, lambda room, seat: bid(room, seat.player, 100))
    rows = [row for row in download(client, group, "bids") if row["street"] == "1"]
    assert Counter((row["condition"], row["is_bot"]) for row in rows) == {
        ("Against people", "0"): 6,
        ("Against bots", "0"): 2,
        ("Against bots", "1"): 4,
    }
    assert "once both conditions" not in client.get(f"/groups/{group.code}/debrief/").text


def test_the_coach_speaks_only_to_the_players_in_its_condition(host):
    group = group_of(host, 4, table_size=2, experiment="coach")
    for table in rounds.start_round(group).tables.all():
        room = run_out(table.room)
        mine = seen_by(room, room.seated()[0].player)
        said = f"The coach says <b>${round(believe(mine.table).mean() / 100):,}</b>"
        assert (said in live_html(mine)) == (table.condition == "With the coach")
        assert "The coach says" not in live_html(seen_by(room, host))


def test_books_compares_thin_and_thick_markets(client, host):
    group = group_of(host, 8, game="books", experiment="market_size")
    for room in rounds.start_round(group).rooms():
        for seat in run_out(room).seated():
            send(room, seat.player, type="order", book="blue", side="yes", price=24, quantity=10)
        run_out(room, 2)
    rounds.end_round(group)
    filled = client.get(f"/groups/{group.code}/debrief/").context["sections"][1][1]["comparisons"][1]
    # The house sells 20 at its ask, which fills two such orders, and a third of six.
    assert filled.gap.mean == pytest.approx(100 / 3 - 100)


@pytest.mark.parametrize(
    ("setup", "error"), [({"game": "tickets"}, "for another game"), ({"same_lots": "on"}, "its own lots")]
)
def test_an_experiment_that_cannot_run_says_why(client, host, setup, error):
    group = group_of(host, 0)
    assert error in client.post(group.get_absolute_url(), {**SETUP, "experiment": "coach", **setup}).text
