from io import StringIO

import pytest
from django.core.management import call_command

from games.auction import scoring
from games.polyzoa.models import Table
from games.rules import counting
from games.rules.auction import scores
from leaderboards.boards import player_line
from leaderboards.models import Entry, Total
from leaderboards.periods import CAREER
from tests.leaderboards.scoring import strike_lot
from tests.study.games import play_lot, play_to_the_end, private_lot, public_lot
from tests.support.lots import auction_of
from tests.support.play import member, public_room, run_out, seen_by, send

pytestmark = pytest.mark.usefixtures("markets")
NOTHING_TO_DO = "0 lots entered, and 0 differences corrected. The boards match the ledger.\n"


def rebuild():
    call_command("rebuild_boards", stdout=(output := StringIO()))
    return output.getvalue()


def test_missing_lots_are_entered_once_under_the_rule_against_farming(monkeypatch, time_machine):
    time_machine.move_to("2026-12-15 12:00Z")
    ana, ben = member(), member()
    with monkeypatch.context() as patch:
        patch.setattr(scoring, "enter_in_ledger", lambda *_: True)
        room = public_room(ana, ben)
        first, second = play_lot(room, {ana: 1}), play_lot(run_out(room), {ana: 1})
    private_lot(ana, ben)
    monkeypatch.setattr(counting, "UNCONTESTED_GAINS_A_DAY", 1)
    assert rebuild().splitlines()[:2] == [
        f"Lot {lot.pk} was missing from the ledger." for lot in (first, second)
    ]
    line = player_line(ana, "ranked", CAREER)
    assert (line.profit, line.played) == (scores.floored_profit(auction_of(first)), 2)
    assert list(room.lots.order_by("number").values_list("counted", flat=True)) == [True, False]
    assert rebuild() == NOTHING_TO_DO


def test_a_wrong_total_is_reported_and_corrected():
    ana = member()
    lot = public_lot(ana, member())
    Total.objects.filter(player=ana, period=CAREER.key).update(played=5)
    counted = scores.floored_profit(auction_of(lot))
    assert f"Player {ana.pk}, ranked, Career: the board had {counted} cents, 5 played" in rebuild()
    assert player_line(ana, "ranked", CAREER).played == 1


def test_a_struck_lot_stays_struck():
    strike_lot(public_lot(member(), member()).pk, "Collusion")
    assert rebuild() == NOTHING_TO_DO


@pytest.mark.parametrize("game", ["books", "tickets"])
def test_polyzoa_tokens_never_reach_the_ledger(game):
    ana = member()
    room = public_room(ana, member(), game=game)
    if game == "books":
        send(room, ana, type="order", book="red", side="yes", price=24, quantity=10)
    else:
        side = "yes" if seen_by(room, ana).table.board[0].yes else "no"
        send(room, ana, type="ticket", question=0, side=side, stake=100)
    table = play_to_the_end(room)
    assert table.phase == Table.Phase.FINISHED
    assert table.participants.get(player=ana).stack != table.history[0][0]
    assert rebuild() == NOTHING_TO_DO
    assert (Entry.objects.count(), Total.objects.count()) == (0, 0)
