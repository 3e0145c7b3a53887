"""What the boards count of lots played in real rooms."""

import pytest

from accounts.agents import new_agent
from games.rooms import lifecycle, seating
from games.rooms.models import Kind
from games.rules.auction import scores
from leaderboards import ledger
from leaderboards.boards import player_line
from leaderboards.models import Entry
from leaderboards.periods import CAREER
from tests.study.games import play_lot, public_lot
from tests.support.lots import auction_of, rig
from tests.support.play import bid, fresh, member, public_room, run_out, seen_by

pytestmark = pytest.mark.django_db


def test_a_gift_counts_from_the_floor_and_the_reveal_says_so():
    ana = member()
    lot = public_lot(ana, member(), amount=1)
    counted = max(0, lot.true_value - scores.price_floor(auction_of(lot)))
    assert player_line(ana, "ranked", CAREER).profit == counted < lot.profit
    view = seen_by(lot.room)
    assert view.table.result.profit == view.totals[0].total == lot.true_value - 1
    assert "at least 80% of par" in view.notices[0]


def test_a_loss_counts_in_full_with_nothing_to_explain():
    ana = member()
    lot = public_lot(ana, member(), amount=5000_00)
    assert player_line(ana, "ranked", CAREER).profit == lot.profit
    assert seen_by(lot.room).notices == ()


def test_practice_has_no_floor():
    ana = member()
    room = lifecycle.practise("auction", ana)
    rig(room, lambda auction: auction.with_bids((), (), None))
    bid(room, ana, 1)
    run_out(room)
    assert Entry.objects.get().profit == room.lots.get().true_value - 1
    assert seen_by(room).notices == ()


@pytest.mark.parametrize(("winner", "amount"), [(0, 1), (0, 5000_00), (2, 5000_00)])
def test_a_lot_does_not_count_for_agents_of_one_owner(winner, amount):
    owner = member().user
    agents = [new_agent(owner, "Alpha")[0], new_agent(owner, "Beta")[0], new_agent(member().user, "Gamma")[0]]
    room = lifecycle.create_room("auction", Kind.PUBLIC, agents[0])
    for agent in agents[1:]:
        seating.join(room.code, agent)
    # The first lot was dealt to two, before the third agent sat down.
    run_out(room, 4)
    lot = play_lot(fresh(room), {agents[winner]: amount})
    assert [player_line(agent, "agents", CAREER) for agent in agents[:2]] == [None, None]
    third = player_line(agents[2], "agents", CAREER)
    assert (third.played, third.profit) == (1, lot.profit if winner == 2 else 0)
    assert seen_by(room).notices == (scores.SAME_OWNER_NOTE,)
    assert ledger.rebuild() == []


def test_an_unclaimed_lot_counts_as_played():
    ana = member()
    room = run_out(public_room(ana, member()), 3)
    assert player_line(ana, "ranked", CAREER).played == 1
    assert seen_by(room).notices == ()
