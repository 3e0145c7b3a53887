"""A finished game is shown from its record, even once a rule has changed."""

from contextlib import contextmanager
from dataclasses import replace
from fractions import Fraction

import pytest

from games.archive.models import FinishedGame
from games.bots import books as books_bots
from games.bots import tickets as tickets_bots
from games.coach import tickets_grader
from games.groups.results import Origin, exports
from games.groups.scores import scorers
from games.offline.built_in import BOOKS, TICKETS
from games.rooms import lifecycle, snapshots
from games.rules.auction import bidding
from games.rules.books import house
from games.rules.books import record as books_record
from games.rules.records import Discrepancy
from games.rules.tickets import board, odds, ticket
from games.rules.tickets import record as tickets_record
from games.rules.verify import CHECKERS
from games.study.models import Review
from games.study.reviews import review_of
from tests.study.games import books_table, example, play_lot, words
from tests.support.offline import play_game
from tests.support.play import member, private_room, run_out, seen_by, send

pytestmark = pytest.mark.one_database


@contextmanager
def changed_rules():
    """Every rung of the ladder, the cash-out, the house's margin and the Peek's gap."""
    caches = house.quote, house.quotes, odds.lines, board._question
    try:
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(odds, "RUNGS", tuple(rung + 5 for rung in odds.RUNGS))
            patch.setattr(ticket, "CASH_OUT_PERCENT", 90)
            patch.setattr(house, "HOUSE_MARGIN", 4)
            patch.setitem(bidding.EARLY_WIN_GAP, 1, Fraction(2))
            for cache in caches:
                cache.cache_clear()
            yield
    finally:
        for cache in caches:
            cache.cache_clear()


def a_lot_won_on_the_peek(ana, ben):
    play_lot(private_room(ana, ben), {ana: 160_00, ben: 100_00})


def a_table_of_tickets(ana, ben):
    room = private_room(ana, ben, game="tickets")
    for index, question in enumerate(seen_by(room).table.board):
        send(room, ana, type="ticket", question=index, side="yes" if question.yes else "no", stake=250)
    run_out(room, 3)
    lifecycle.close(room.code)


def everything_shown(client, game):
    first = client.get(f"/games/{game.pk}/?seat=all")
    steps = [each["step"].key for each in first.context["steps"]]
    paths = [f"/games/{game.pk}/?seat={seat}&step={step}" for seat in (0, "all") for step in steps]
    pages = [client.get(path) for path in paths]
    assert {page.status_code for page in pages} == {200}
    origin = Origin(*[0] * len(Origin._fields))
    rows = list(exports.get(game.game).rows(origin, game))
    assert rows
    return list(map(words, pages)), rows, scorers.get(game.game).score(game.record)


@pytest.mark.parametrize("play", [a_lot_won_on_the_peek, books_table, a_table_of_tickets])
def test_a_finished_game_looks_the_same_after_a_rule_has_changed(client, markets, play):
    ana = member("Ana")
    play(ana, member("Ben"))
    client.force_login(ana.user)
    game = FinishedGame.objects.with_players().get()
    before, graded = everything_shown(client, game), review_of(game, 0)
    at_the_table = snapshots.current_view(game.room_id, ana.pk).table
    with changed_rules():
        with pytest.raises(Discrepancy):
            list(CHECKERS[game.game](game.record))
        assert everything_shown(client, game) == before
        assert results(snapshots.current_view(game.room_id, ana.pk).table) == results(at_the_table)
        Review.objects.all().delete()
        regraded = review_of(game, 0)
    assert (regraded.skill, regraded.gift) == (graded.skill, graded.gift)
    assert len(regraded.decisions) >= len(graded.decisions) > 0


def results(view):
    """What the room itself still shows of its last game."""
    if view.game == "auction":
        return view.result
    return (view.stacks, view.clearing.my_fills) if view.game == "books" else (view.board, view.settled)


def test_tickets_are_regraded_on_the_lines_and_cash_outs_that_they_had():
    def grade():
        return tickets_grader.assess(tickets_record.restore(example("tickets-01")), 0)

    before = grade()
    assert any(decision.kind == "cash_out" for decision in before.decisions)
    with changed_rules():
        assert grade() == before


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    ("game", "restore", "strategies"),
    [
        (BOOKS, books_record.restore, [books_bots.taker, books_bots.maker, books_bots.chaser]),
        (TICKETS, tickets_record.restore, [tickets_bots.at_random] * 2),
    ],
)
def test_a_record_restores_to_the_table_that_was_played(game, restore, strategies, seed):
    match = play_game(game, strategies, seed)
    restored = restore(match.record("abc"[: len(strategies)]))
    assert replace(restored, table=replace(restored.table, proof=match.state.table.proof)) == match.state
