"""No entrant gains by a second account, a ban or a deletion, and the pages count truly."""

import json

import pytest
from django.test import Client

from accounts import removal
from games.archive.models import FinishedGame
from games.arena import entries, holding, ranking
from games.staff.permissions import staff_group
from tests.api.agents import agent
from tests.arena.competitions import announce, begin, course_of, play_deal, rooms_of, step
from tests.support.follow_ups import drain
from tests.support.play import member, run_out

pytestmark = pytest.mark.usefixtures("arena")


def lots_dealt():
    return len({json.dumps(game.record["positions"]) for game in FinishedGame.objects.with_players()})


def ranked(competition):
    drain()
    competition.refresh_from_db()
    return {player.pk: line for line, player in ranking.lines_of(competition)}


def text_of(path):
    return " ".join(Client().get(path).text.split())


def overbids(spender):
    return lambda player, _: [{"type": "bid", "amount": 10**9}] * (player == spender)


@pytest.mark.parametrize("access", ["open", "invitation"])
def test_each_auction_table_has_its_own_lot_and_is_scored_against_everyone(access):
    competition, agents = begin(count=6, access=access)
    play_deal(competition, agents, overbids(agents[0]))
    assert lots_dealt() == 3
    results = competition.dealt.get().results
    [own] = [score for player, _, score in results if player == agents[0].pk]
    others = [score for player, _, score in results if player != agents[0].pk]
    assert ranked(competition)[agents[0].pk].score == pytest.approx(own - sum(others) / len(others))
    assert "Each table gets its own cards" in text_of(competition.get_absolute_url())


def test_a_student_who_added_themselves_stops_a_courses_tables_sharing_a_lot():
    agents = [agent().player for _ in range(4)]
    course = course_of(agents)
    course.students.filter(player=agents[0].owner.player).update(is_listed=False)
    competition = announce(agents=agents, course=course)
    for each in agents:
        entries.note_seen(competition, each)
    play_deal(step(competition), agents)
    assert lots_dealt() == 2


def play_on_without(competition, gone, staying):
    """The deal that is open still has a seat for the agent that has gone."""
    while competition.dealt.filter(closed_at=None, number=2).exists():
        for room in rooms_of(competition):
            if room.stage == "open":
                run_out(room)
        step(competition)
    for each in staying:
        entries.note_seen(competition, each)
    step(competition)
    seated = entries.seats_now(competition.pk)
    play_deal(competition, staying)
    return gone.pk in seated


def test_a_banned_owners_agent_is_neither_dealt_nor_ranked():
    competition, (cheat, *others) = begin(count=3, deals=3)
    play_deal(competition, [cheat, *others])
    removal.ban(cheat.owner.player)
    assert cheat.pk not in ranked(competition)
    assert "2 agents" in text_of("/competitions/")
    assert not play_on_without(competition, cheat, others)
    assert competition.is_over and cheat.pk not in ranked(competition)


def test_deleting_an_agent_neither_erases_its_loss_nor_stops_its_deals():
    competition, (loser, *others) = begin(count=3, deals=3)
    play_deal(competition, [loser, *others], overbids(loser))
    removal.anonymise(loser)
    assert play_on_without(competition, loser, others)
    lines = ranked(competition)
    assert competition.is_over and lines[loser.pk].place == len(lines)
    assert (lines[loser.pk].deals, lines[loser.pk].missed) == (3, 2)
    removal.anonymise(others[0])
    assert "3 agents" in text_of("/competitions/")


def test_staff_disqualify_an_agent_after_the_end_and_can_undo_it():
    competition, agents = begin(count=2)
    play_deal(competition, agents)
    before = ranked(competition)
    staff, desk = member().user, Client()
    staff.is_staff = True
    staff.save()
    staff.groups.add(staff_group())
    desk.force_login(staff)
    page = f"/admin/arena/entry/?competition={competition.pk}"
    assert page in desk.get(f"/admin/arena/competition/{competition.pk}/change/").text
    action = {"action": "disqualify", "_selected_action": competition.entries.get(agent=agents[0]).pk}

    assert "even final ones" in desk.post(page, action).text and ranked(competition) == before
    for _ in range(2):
        desk.post(page, action | {"reason": "Two accounts"})
        assert set(before) - set(ranked(competition)) == {agents[0].pk}
    assert "1 agent " in text_of("/competitions/")
    desk.post(page, action | {"action": "reinstate", "reason": "A mistake"})
    assert ranked(competition) == before


def test_a_replay_and_a_profile_call_a_competitions_game_by_that_name():
    competition, [entrant] = begin(count=1)
    play_deal(competition, [entrant])
    game = FinishedGame.objects.get(seats__player=entrant)
    assert "· Competition" in text_of(game.get_absolute_url())
    assert "Competition ·" in text_of(f"/players/{entrant.pk}/")


def test_a_stopped_competition_says_how_many_deals_it_played():
    competition, agents = begin(count=1, deals=200)
    play_deal(competition, agents)
    holding.stop(competition, "Its holder stopped it.")
    assert all(
        "1 of 200 deals" in text_of(path) for path in ("/competitions/", competition.get_absolute_url())
    )
