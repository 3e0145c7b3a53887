"""Pairs of requests that touch the same rows. Each is held up at several points while the other runs.

A server error or a deadlock fails the test, and so does an outcome that neither order would give.
"""

from collections.abc import Callable
from copy import deepcopy
from functools import partial
from itertools import count
from typing import NamedTuple

import pytest
from django.db.models import Q
from django.test import Client

from accounts.agents import new_agent
from accounts.models import Player, User
from accounts.players import new_guest
from games.arena.models import Entry
from games.courses.models import Assignment, Course, Student
from games.groups.models import Group, Member
from games.rooms.models import Room, Stage
from games.training.models import Attempt, Run, Trainee
from tests.arena.competitions import announce
from tests.courses.classroom import PASSWORD, Classroom, logged_in
from tests.support.play import member
from tests.support.racing import interrupt
from tests.training.helpers import best_answer, send

pytestmark = [pytest.mark.postgres, pytest.mark.django_db(transaction=True)]

# A row that was read too early, or a lock taken out of order, shows by an action's third table.
STOPS = 3
_numbers = count()


class Pair(NamedTuple):
    one: Callable
    other: Callable
    is_sound: Callable


def deletion_of(player):
    player.user.set_password(PASSWORD)
    player.user.save()
    client = logged_in(player)
    return lambda: client.post("/me/delete/", {"password": PASSWORD})


def is_deleted(player):
    return not User.objects.filter(player=player).exists()


def with_co_teacher():
    classroom, colleague = Classroom(["Ada Lovelace"]), member()
    classroom.course.teachers.create(player=colleague)
    return classroom, colleague


def starting_homework(rival):
    classroom = Classroom(["Ada Lovelace", "Ada L"])
    (ada, twin), assignment = classroom.students, classroom.set_homework()
    phone = classroom.phone_of(ada)
    path, form = {
        "removal": (f"students/{ada.pk}/remove/", {}),
        "new code": (f"students/{ada.pk}/reissue/", {}),
        "merge": ("roster/merge/", {"keep": twin.pk, "other": ada.pk}),
        "deletion": (f"homework/{assignment.pk}/delete/", {}),
        "the course's deletion": ("delete/", {"title": "Game Theory"}),
    }[rival]
    live = Room.objects.filter(mode="homework").exclude(stage=Stage.ENDED)
    return Pair(
        lambda: phone.post(f"{classroom.url}homework/{assignment.pk}/play/"),
        lambda: classroom.post(path, **form),
        lambda: all(room.seats.filter(player__studying__marks__sittings__room=room) for room in live.all()),
    )


def editing_homework_against_its_deletion():
    classroom, colleague = with_co_teacher()
    assignment, desk = classroom.set_homework(), logged_in(colleague)
    url, form = assignment.get_absolute_url(), {"title": "New", "count": 2, "bots": "steady"}
    return Pair(
        lambda: desk.post(f"{url}edit/", form | {"due_at": "2040-01-01T10:00"}),
        lambda: classroom.desk.post(f"{url}delete/"),
        lambda: not Assignment.objects.filter(course=classroom.course).exists(),
    )


def opening_a_lesson_against_its_deletion():
    classroom, colleague = with_co_teacher()
    lesson = classroom.course.lessons.create(title="First", starts_at="2030-01-07T10:00Z")
    url, desk = lesson.get_absolute_url(), logged_in(colleague)
    return Pair(
        lambda: desk.post(f"{url}open/"),
        lambda: classroom.desk.post(f"{url}delete/"),
        lambda: not Group.objects.filter(host=colleague).exists(),
    )


def joining_a_lesson(rival):
    classroom = Classroom(["Ada Lovelace"])
    (ada,), lesson = classroom.students, classroom.open_lesson()
    phone = classroom.phone_of(ada)
    path = f"lessons/{lesson.pk}/delete/" if rival == "deletion" else f"students/{ada.pk}/remove/"
    return Pair(
        lambda: classroom.join(phone, lesson),
        lambda: classroom.post(path),
        lambda: not Member.objects.filter(player=ada.player, status=Member.Status.IN).exists(),
    )


def deleting_an_account_against_its_puzzle_answer():
    player = member()
    delete, phone = deletion_of(player), logged_in(player)
    phone.post("/train/puzzles/")
    attempt = Attempt.objects.get(run__player=player)
    return Pair(
        delete,
        lambda: send(phone, attempt, best_answer(attempt)),
        lambda: (
            is_deleted(player) and not any(model.objects.filter(player=player) for model in (Run, Trainee))
        ),
    )


def deleting_an_account_against_opening_its_lesson():
    classroom, colleague = with_co_teacher()
    lesson = classroom.course.lessons.create(title="First", starts_at="2030-01-07T10:00Z")
    delete, desk = deletion_of(colleague), logged_in(colleague)
    return Pair(
        delete,
        lambda: desk.post(f"{lesson.get_absolute_url()}open/"),
        lambda: is_deleted(colleague) and not Group.objects.filter(host=colleague).exists(),
    )


def deleting_an_account_against_its_homework():
    classroom, player = Classroom(), member()
    classroom.course.students.create(name="Ada Lovelace", player=player, is_listed=False)
    assignment, delete, phone = classroom.set_homework(), deletion_of(player), logged_in(player)
    return Pair(
        delete,
        lambda: phone.post(f"{classroom.url}homework/{assignment.pk}/play/"),
        lambda: (
            is_deleted(player) and not Room.objects.filter(seats__player=player).exclude(stage=Stage.ENDED)
        ),
    )


def deleting_an_account_against_its_joining_a_course():
    classroom, player = Classroom(), member()
    ada = classroom.course.students.create(name="Ada Lovelace", player=new_guest())
    delete, phone = deletion_of(player), logged_in(player)
    return Pair(
        delete,
        lambda: phone.post(ada.personal_path),
        lambda: is_deleted(player) and not Student.objects.filter(player=player).exists(),
    )


def deleting_an_account_against_its_competition_entry():
    player, competition = member(), announce()
    agent, _ = new_agent(player.user, f"Entrant {next(_numbers)}")
    delete, phone = deletion_of(player), logged_in(player)
    return Pair(
        delete,
        lambda: phone.post(f"{competition.get_absolute_url()}enter/", {"agent": agent.pk}),
        lambda: is_deleted(player) and not Entry.objects.filter(agent=agent).exists(),
    )


def deleting_both_teachers_accounts():
    classroom, colleague = with_co_teacher()
    both = Player.objects.filter(Q(pk=colleague.pk) | Q(pk=classroom.teacher.pk))
    course = Course.objects.filter(pk=classroom.course.pk)
    return Pair(
        deletion_of(classroom.teacher),
        deletion_of(colleague),
        lambda: course.filter(teachers__player=both.get(anonymised_at=None)).exists(),
    )


def joining_from_two_tabs():
    course, tabs = Classroom().course, [Client(), Client()]
    link = f"/courses/join/{course.join_code}/"
    tabs[0].get(link)
    tabs[1].cookies = deepcopy(tabs[0].cookies)
    one, other = (partial(tab.post, link, {"name": "Emmy Noether"}) for tab in tabs)
    return Pair(one, other, lambda: course.students.count() == 1)


PAIRS = [
    *(
        (starting_homework, rival)
        for rival in ("removal", "new code", "merge", "deletion", "the course's deletion")
    ),
    *((joining_a_lesson, rival) for rival in ("deletion", "removal")),
    (joining_from_two_tabs,),
    (editing_homework_against_its_deletion,),
    (opening_a_lesson_against_its_deletion,),
    (deleting_an_account_against_its_puzzle_answer,),
    (deleting_an_account_against_opening_its_lesson,),
    (deleting_an_account_against_its_homework,),
    (deleting_an_account_against_its_joining_a_course,),
    (deleting_an_account_against_its_competition_entry,),
    (deleting_both_teachers_accounts,),
]


@pytest.mark.parametrize("case", PAIRS, ids=lambda case: " against ".join([case[0].__name__, *case[1:]]))
def test_whichever_is_held_up_both_end_well(case):
    set_up, *rival = case
    for order in slice(None), slice(None, None, -1):
        for stop in range(STOPS):
            pair = set_up(*rival)
            if not interrupt(*[pair.one, pair.other][order], stop):
                assert stop, "it wrote nothing"
                break
            assert pair.is_sound(), (order, stop)
