"""Thirty students go through two lessons and a homework, and the gradebook is checked against the records."""

from collections import Counter, defaultdict
from datetime import timedelta
from statistics import fmean

import pytest

from games.archive.models import FinishedGame
from games.bots.auction_grader import grade_lot
from games.coach.grades import accuracy
from games.courses.decisions import COLUMNS
from games.rules.auction import record as auction_record
from tests.courses.classroom import Classroom, play_lots, play_round
from tests.support.play import run_out

pytestmark = [pytest.mark.django_db, pytest.mark.slow]


def regraded():
    """By nickname and activity, the decisions of each game, worked out from its downloadable record alone."""
    found = defaultdict(lambda: defaultdict(list))
    for game in FinishedGame.objects.select_related("room").with_players():
        auction = auction_record.restore(game.record)
        for seat, nickname in enumerate(game.record["seats"]):
            if nickname.startswith("Pupil"):
                found[nickname][game.room.group_url].append(grade_lot(auction, seat))
    return found


def test_thirty_students_through_two_lessons_and_a_homework(time_machine):
    classroom = Classroom()
    classroom.add_list(text="Name\tStudent ID\n" + "\n".join(f"Real Name{n:02}\t00{n}" for n in range(30)))
    students = list(classroom.course.students.all())
    phones = [classroom.phone_of(student, f"Pupil {n}") for n, student in enumerate(students)]

    first = classroom.open_lesson("First", plan="winners_curse")
    for phone in phones[:28]:
        classroom.join(phone, first)
    play_round(first, experiment="table_size")
    classroom.post(f"lessons/{first.pk}/attendance/", **{f"student-{students[29].pk}": "excused"})

    # Student 0 changes phones in the middle of the homework, 1 stops halfway, 2 is late and 3 never starts.
    assignment = classroom.set_homework(count=2)
    rooms = {n: classroom.start(phones[n], assignment) for n in range(30) if n != 3}
    for n, room in rooms.items():
        run_out(play_lots(room, students[n].player, 1 if n < 3 else 2))
    phones[0] = classroom.phone_of(students[0])
    assert classroom.start(phones[0], assignment) == rooms[0]
    play_lots(rooms[0], students[0].player, 1)
    time_machine.move_to(assignment.due_at + timedelta(hours=1))
    play_lots(rooms[2], students[2].player, 1)

    second = classroom.open_lesson("Second")
    for phone in [phones[0], *phones[3:]]:
        classroom.join(phone, second)
    play_round(second)

    records, rows, decisions = regraded(), classroom.rows(), classroom.rows("decisions.csv")
    assert [row["Student ID"] for row in rows] == [f"00{n}" for n in range(30)]
    assert [row["Week 1: status"] for row in rows] == ["done", "overdue", "late", "overdue", *["done"] * 26]
    assert [float(row["Burncard attendance"]) for row in rows] == [100, 50, 50, *[100] * 25, 50, 100]
    costs = Counter()
    for decision in decisions:
        costs[decision["student"]] += int(decision["cost"])
    for row in rows:
        played = records[row["Nickname"]]
        homework = [accuracy(game) for game in played.get(classroom.url, [])]
        assert float(row["Week 1: completion"]) == 50 * len(homework)
        assert float(row["Week 1: mark"]) == pytest.approx(sum(homework) / 2, abs=0.051)
        overall = fmean(fmean(map(accuracy, games)) for games in played.values())
        assert float(row["Burncard accuracy"]) == pytest.approx(overall, abs=0.051)
        all_decisions = [decision for games in played.values() for game in games for decision in game]
        assert costs[row["Roster number"]] == sum(decision.cost for decision in all_decisions)
    assert len({row["Burncard accuracy"] for row in rows}) > 20

    assert {row["activity"] for row in decisions} == {"lesson", "homework"}
    sizes = {"Tables of 2": 2, "Tables of 4": 4}
    games = {str(game.pk): game.record for game in FinishedGame.objects.with_players()}
    players = {str(student.pk): student.player_id for student in students}
    in_first = [row for row in decisions if row["title"] == "First"]
    assert {row["condition"] for row in in_first} >= set(sizes)
    for row in in_first:
        record = games[row["record_id"]]
        assert not row["condition"] or sizes[row["condition"]] == len(record["seats"])
        assert int(row["estimate"]) == record["range"][0] + 100 * (players[row["student"]] % 50)
    assert not any(row["estimate"] or row["condition"] for row in decisions if row["title"] == "Week 1")
    codebook = classroom.rows("codebook.csv")
    assert [row["column"] for row in codebook if not row["value"]] == list(decisions[0]) == COLUMNS
    assert {row["habit"] for row in decisions} <= {row["value"] for row in codebook}
    assert "Real Name" not in str(decisions)
    mine = phones[0].get(classroom.url).context["line"]
    assert (mine.attendance, round(mine.accuracy, 1)) == (100, float(rows[0]["Burncard accuracy"]))
    seats = classroom.get(f"students/{students[0].pk}/").context["games"]
    assert [seat.title for seat in seats] == ["Second", "Week 1", "Week 1", "First"]
