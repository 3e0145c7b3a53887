import json
from datetime import timedelta
from statistics import fmean

import pytest
import time_machine
from django.db import OperationalError
from django.utils import timezone

from accounts.models import Player
from games.archive.files import as_file
from games.archive.models import FinishedGame, FollowUp, Visibility
from games.arena import deals, entries, holding, lockstep, ranking
from games.arena.director import LONGEST_IDLE, direct
from games.arena.models import Competition, Status
from games.rooms import capacity, clock, lifecycle, seating
from games.rooms.models import Room, Stage
from games.rules.verify import verify
from leaderboards.models import Entry as LedgerEntry
from leaderboards.ratings import reading
from tests.api.agents import agent
from tests.arena.competitions import announce, begin, play_deal, room_of, rooms_of, step, take_turn
from tests.support.follow_ups import drain
from tests.support.play import fresh, member, refused, run_out, seen_by
from tests.support.racing import race

pytestmark = pytest.mark.usefixtures("arena")


def records():
    return [game.record for game in FinishedGame.objects.with_players()]


def lines(competition):
    ranking.queue_update(competition)
    drain("standings")
    competition.refresh_from_db()
    return {player.name: line for line, player in ranking.lines_of(competition)}


def test_each_agent_plays_a_lot_once_and_is_scored_against_its_own_seat():
    competition, agents = begin(count=6, from_roster=True)
    spender = agents[0]
    play_deal(competition, agents, lambda player, _: [{"type": "bid", "amount": 10**9}] * (player == spender))

    played = records()
    assert competition.status == Status.FINISHED and len(played) == 3
    assert len({json.dumps(record["positions"]) for record in played}) == 1
    assert all(verify(as_file(record)).ok for record in played)
    names = [name for record in played for name in record["seats"]]
    assert [names.count(each.name) for each in agents] == [1] * 6

    results = competition.dealt.get().results
    [(seat, own)] = [(seat, score) for player, seat, score in results if player == spender.pk]
    peers = [score for player, its_seat, score in results if its_seat == seat and player != spender.pk]
    table = {player.name: line for line, player in ranking.lines_of(competition)}
    assert own < 0 and table[spender.name].score == own - fmean(peers)
    assert set(table) == {*(each.name for each in agents), "Novice", "Steady", "Sharp", "Master"}

    drain()
    assert not LedgerEntry.objects.exists()
    assert not FinishedGame.objects.exclude(reviews=None).exists()
    assert not reading.RatingList("agents", timezone.now()).lines_of(agents)


@pytest.mark.parametrize(
    ("game", "marks"), [("books", {"Taker", "Maker", "Chaser"}), ("tickets", {"Random", "Sage"})]
)
def test_polyzoa_tables_share_a_deck_and_its_boards_and_none_can_be_voided(game, marks, settings):
    settings.POLYZOA_BREAKERS = {game: (0, 0)}
    competition, agents = begin(game, count=2)
    play_deal(competition, agents)

    first, second = played = records()
    assert competition.status == Status.FINISHED and all(verify(as_file(record)).ok for record in played)
    dealt = [[(window["card"], window.get("board")) for window in record["windows"]] for record in played]
    assert dealt[0] == dealt[1] and len(dealt[0]) == 18 and first["id"] != second["id"]
    table = lines(competition)
    assert set(table) == marks | {each.name for each in agents}
    assert game != "tickets" or table["Sage"].place == 1


def test_an_agent_that_never_connected_holds_nobody_up():
    competition, [present, missing] = begin(count=2, missing=1)
    play_deal(competition, [present])
    assert competition.status == Status.FINISHED
    assert (lines(competition)[missing.name].missed, lines(competition)[present.name].missed) == (1, 0)


def test_an_agent_that_stops_costs_one_clock_and_is_waited_for_again_when_it_is_back():
    competition, [quick, stuck] = begin("books", count=2, deals=3)
    mine, its = room_of(competition, quick), room_of(competition, stuck)
    assert mine != its and its.closes_at - its.opened_at == timedelta(seconds=3) + deals.TIME_TO_SIT
    take_turn(mine, quick)
    assert (fresh(mine).stage, fresh(its).stage) == (Stage.LOCKED, Stage.OPEN)
    run_out(its)
    play_deal(competition, [quick])
    assert competition.deals_played == 1 and seen_by(room_of(competition, stuck), stuck).me.away

    entries.note_seen(competition, stuck)
    deals.abandon(competition.dealt.latest("number"), timezone.now())
    assert not seen_by(room_of(step(competition), stuck), stuck).me.away


def test_agents_cannot_leave_a_table_and_so_spoil_its_deal():
    competition, agents = begin(count=4)
    for each in agents:
        seating.leave(room_of(competition, each).code, each)
    assert play_deal(competition, agents).deals_played == 1


def test_being_ready_refreshes_nobody_until_it_closes_the_turn():
    competition, _ = begin(count=4)
    room = rooms_of(competition)[0]
    first, second = (seat.player for seat in room.seated() if not seat.strategy)
    take_turn(room, first)
    assert fresh(room).version == room.version
    take_turn(room, second)
    assert fresh(room).version > room.version and fresh(room).stage == Stage.LOCKED


def test_tables_that_wait_their_turn_to_step_do_not_make_the_site_full():
    begin(count=4 * capacity.LATE_ROOMS)
    with time_machine.travel(timezone.now(), tick=False) as time:
        Room.objects.update(due_at=timezone.now())
        for _ in range(2):
            time.shift(timedelta(seconds=1))
            assert len(clock.sweep(timezone.now())) >= capacity.LATE_ROOMS
        assert not capacity.is_full()


def test_nobody_else_can_sit_down():
    competition, _ = begin()
    with refused("not_invited"):
        seating.join(rooms_of(competition)[0].code, agent().player)


def test_it_pauses_while_no_agent_is_there_and_then_ends_with_the_deals_that_were_played():
    competition, agents = begin(count=1, deals=5)
    play_deal(competition, agents)
    while playing := [room for room in rooms_of(competition) if room.stage == Stage.OPEN]:
        run_out(playing[0])
    assert step(competition).deals_played == 2 and not entries.seats_now(competition.pk)
    with time_machine.travel(timezone.now() + LONGEST_IDLE + timedelta(seconds=1)):
        step(competition)
    assert (competition.status, competition.deals_ranked) == (Status.FINISHED, 2)
    assert "No agent was connected" in competition.note


def test_a_director_that_dies_while_opening_tables_is_carried_on_by_the_next(monkeypatch):
    open_table = deals.open_table

    def die_at_the_second(competition, table, now):
        open_table(competition, table, now)
        if table.number == 2:
            raise OperationalError

    with monkeypatch.context() as patch, pytest.raises(OperationalError):
        patch.setattr(deals, "open_table", die_at_the_second)
        begin(count=4, from_roster=True)
    competition, [first] = Competition.objects.get(), Room.objects.all()
    early = [seat.player for seat in first.seated() if not seat.strategy]
    for each in early:
        take_turn(first, each)
    assert fresh(first).stage == Stage.LOCKED

    step(competition)
    late = Player.objects.filter(kind="agent").exclude(pk__in=[each.pk for each in early])
    for each in late:
        take_turn(room_of(competition, each), each)
    play_deal(competition, [*early, *late])
    assert competition.status == Status.FINISHED
    assert len({json.dumps(record["positions"]) for record in records()}) == 1


def test_a_held_table_carries_on_by_itself_if_the_process_that_should_wake_it_dies(monkeypatch):
    competition, agents = begin("books", count=2)
    first, second = (room_of(competition, each) for each in agents)
    monkeypatch.setattr(lockstep, "_wake_tables", lambda deal_id: None)
    take_turn(first, agents[0])
    take_turn(second, agents[1])
    assert [len(seen_by(room).table.cards) for room in (first, second)] == [0, 1]
    assert len(seen_by(run_out(first)).table.cards) == 1


def test_directors_that_run_at_once_deal_once():
    agents = [agent().player for _ in range(4)]
    competition = announce(agents=agents, deals=2)
    entries.note_seen(competition, agents[0])
    race(direct, direct, direct)
    assert (competition.dealt.count(), Room.objects.count()) == (1, 2)


def test_a_deal_whose_room_is_closed_counts_for_nobody_and_is_dealt_again():
    competition, agents = begin("books", count=2)
    broken = rooms_of(competition)
    lifecycle.close(broken[0].code)
    entries.note_seen(competition, agents[0])
    step(competition)
    assert [fresh(room).stage for room in broken] == [Stage.ENDED] * 2
    assert set(FinishedGame.objects.values_list("visibility", flat=True)) == {Visibility.HIDDEN}
    assert (competition.deals_played, competition.dealt.count()) == (0, 2)


def test_stopping_keeps_the_finished_deals_and_a_removed_agent_leaves_the_standings():
    competition, agents = begin(count=3, deals=9)
    play_deal(competition, agents)
    holding.remove(competition, competition.entries.get(agent=agents[0]).pk)
    with refused("not_entered"):
        entries.note_seen(competition, agents[0])
    holding.stop(competition, "Enough.")
    step(competition)
    assert (competition.status, competition.deals_played) == (Status.FINISHED, 1)
    ranked = [player for _, player in ranking.lines_of(competition)]
    assert agents[0] not in ranked and agents[1] in ranked
    assert not Room.objects.exclude(stage=Stage.ENDED).exists()


def test_a_recurring_competition_keeps_its_hour_and_skips_dates_lost_to_an_outage():
    first = announce(starts_at=timezone.now() - timedelta(hours=50), repeat_hours=24, deals=7)
    assert step(first).status == Status.CANCELLED and first.note == "Nobody entered."
    step(first)
    following = Competition.objects.get(status=Status.SCHEDULED)
    assert following.starts_at == first.starts_at + timedelta(days=3)
    assert (following.deals, following.repeat_hours) == (7, 24)


def test_competitions_wait_their_turn_and_no_holder_takes_two_places(settings):
    settings.COMPETITIONS_AT_ONCE = 2
    ana, entered = member(), [agent().player]
    queue = [announce(agents=entered, holder=holder) for holder in (ana, ana, member(), member())]
    assert [step(each).status for each in queue] == ["running", "scheduled", "running", "scheduled"]
    holding.stop(queue[0], "")
    assert [step(each).status for each in queue[1:]] == ["running", "running", "scheduled"]


def test_deals_that_close_while_an_update_waits_share_it():
    competition, agents = begin(count=2, deals=5)
    for _ in range(3):
        play_deal(competition, agents)
    assert (competition.deals_played, competition.deals_ranked) == (3, 1)
    waiting = FollowUp.objects.get(kind="standings")
    with time_machine.travel(waiting.due_at):
        drain("standings")
    competition.refresh_from_db()
    assert competition.deals_ranked == 3


def test_a_slow_ranking_does_not_bring_back_an_agent_that_was_put_out_meanwhile():
    competition, agents = begin(count=2)
    play_deal(competition, agents)
    slow = ranking.STANDINGS.prepare(FinishedGame.objects.first())
    holding.set_disqualified(competition.entries.get(agent=agents[0]), True)
    drain("standings")
    ranking.STANDINGS.handle(slow)
    competition.refresh_from_db()
    ranked = [player for _, player in ranking.lines_of(competition)]
    assert agents[0] not in ranked and agents[1] in ranked
