"""Two requests at once, on real row locks."""

import pytest
from django.utils import timezone

from accounts.players import new_guest
from games.courses import homework, lessons
from games.courses.models import Course, Sitting
from games.groups.models import Group
from tests.courses.classroom import Classroom
from tests.support.racing import race

pytestmark = [pytest.mark.postgres, pytest.mark.django_db(transaction=True)]


def test_two_devices_get_one_deal_and_two_teachers_open_one_group():
    classroom = Classroom()
    student = classroom.course.students.create(name="Ada Lovelace", player=new_guest())
    classroom.set_homework()
    classroom.course.lessons.create(title="First", starts_at=timezone.now())

    def start():
        return homework.play(student, Course.objects.get().assignments.get(), timezone.now())

    def open_lesson():
        return lessons.open_group(Course.objects.get().lessons.get(), classroom.teacher)

    assert race(start, start) == [Sitting.objects.get().room] * 2
    assert race(open_lesson, open_lesson) == [Group.objects.get()] * 2
