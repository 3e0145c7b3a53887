"""Making a course, sharing it, and ending it."""

from datetime import UTC, datetime

import pytest
from django.test import Client

from accounts.models import Player, User
from games.archive.models import FinishedGame
from games.courses.models import Course, Mark, Student
from games.groups.models import Group
from games.rooms.models import Stage
from games.staff.demo.course import ensure_course
from tests.courses.classroom import PASSWORD, Classroom, logged_in, play_lots, said
from tests.support.follow_ups import drain
from tests.support.play import fresh, member

pytestmark = pytest.mark.django_db


def invite(classroom):
    classroom.course.refresh_from_db()
    player = member()
    client = logged_in(player)
    client.post(f"/courses/teach/{classroom.course.teacher_code}/")
    return player, client


def test_making_a_course_needs_a_login():
    form = {"title": "Game Theory", "time_zone": "Europe/Paris"}
    assert Client().post("/courses/new/", form).url.startswith("/accounts/login/")
    client = logged_in(member())
    assert client.post("/courses/new/", form | {"time_zone": "../etc"}).context["form"].errors
    assert client.post("/courses/new/", form).url == Course.objects.get().get_absolute_url()
    assert all("Game Theory" in client.get(path).text for path in ("/", "/courses/"))


def test_an_invitation_admits_one_co_teacher_who_cannot_depose_the_owner(classroom):
    colleague, client = invite(classroom)
    assert logged_in(member()).post(f"/courses/teach/{classroom.course.teacher_code}/").status_code == 404
    assert "Ada Lovelace" in client.get(f"{classroom.url}gradebook/").text
    assert "owner" in said(
        client.post(f"{classroom.url}settings/teachers/", {"remove": classroom.teacher.pk})
    )
    assert "owner" in said(client.post(f"{classroom.url}delete/", {"title": "Game Theory"}))
    classroom.post("settings/teachers/", remove=colleague.pk)
    assert client.get(classroom.url).status_code == 404
    assert "needs a teacher" in said(classroom.post("settings/teachers/", remove=classroom.teacher.pk))


def test_a_used_invitation_leads_its_co_teacher_to_the_course_and_tells_others_why_not(classroom):
    _, client = invite(classroom)
    link = f"/courses/teach/{classroom.course.teacher_code}/"
    assert client.get(link).url == classroom.url
    page = logged_in(member()).get(link).text
    assert "works once" in page
    assert "Lost your code" not in page


def test_a_course_passes_to_a_co_teacher_when_its_owner_deletes_their_account(classroom):
    lesson, (colleague, _) = classroom.open_lesson(), invite(classroom)
    classroom.teacher.user.delete()
    assert classroom.course.owner() == Group.objects.get(lesson=lesson).host == colleague


def test_a_sole_teacher_keeps_their_account_and_login_until_the_course_is_deleted(classroom):
    user = classroom.teacher.user
    user.set_password(PASSWORD)
    user.save()
    desk = logged_in(classroom.teacher)
    for page in desk.get("/me/delete/"), desk.post("/me/delete/", {"password": PASSWORD}):
        assert "only teacher" in page.text
        assert f"{classroom.url}settings/" in page.text
    assert "Ada Lovelace" in desk.get(f"{classroom.url}roster/").text
    desk.post(f"{classroom.url}delete/", {"title": "Game Theory"})
    assert desk.post("/me/delete/", {"password": PASSWORD}).url == "/"
    assert not User.objects.exists()


def test_the_admin_leaves_no_course_without_a_teacher_either(classroom, admin_client):
    colleague, _ = invite(classroom)
    both = [classroom.teacher.user_id, colleague.user_id]
    form = {"action": "delete_selected", "_selected_action": both, "post": "yes"}
    assert "would have no teacher" in admin_client.post("/admin/accounts/user/", form).text
    first, last = (admin_client.post(f"/admin/accounts/user/{pk}/delete/", {"post": "yes"}) for pk in both)
    assert first.status_code == 302
    assert "would have no teacher" in last.text
    assert classroom.course.owner() == colleague


def test_a_copy_can_be_told_from_the_old_course_even_under_one_title(classroom):
    classroom.open_lesson()
    assert classroom.get("copy/").context["form"]["title"].value() == "Game Theory (copy)"
    copy = classroom.post("copy/", title="Game Theory", starts_on="2031-01-06").url
    old, new = "3 students, from 7 Jan 2030", "No students, from 6 Jan 2031"
    for path in "/", "/courses/":
        assert all(each in classroom.desk.get(path).text for each in (old, new))
    assert old in classroom.get("delete/").text
    assert new in classroom.desk.get(f"{copy}delete/").text


def test_a_copy_keeps_the_times_of_day_and_nobodys_data():
    classroom = Classroom(["Ada Lovelace"], time_zone="Europe/London")
    classroom.open_lesson()
    classroom.post("homework/new/", title="Week 1", count=5, bots=["sharp"], due_at="2030-01-10T17:00")
    classroom.post("copy/", title="Summer", starts_on="2030-07-01")
    copy = Course.objects.get(title="Summer")
    assert list(copy.lessons.values_list("starts_at", "group")) == [
        (datetime(2030, 7, 1, 9, tzinfo=UTC), None)
    ]
    assert list(copy.assignments.values_list("due_at", "count", "bots")) == [
        (datetime(2030, 7, 4, 16, tzinfo=UTC), 5, ["sharp"])
    ]
    assert not copy.students.exists()
    assert copy.join_code != classroom.course.join_code

    classroom.post("settings/", title="Game Theory", time_zone="Asia/Tokyo")
    assert classroom.course.assignments.get().due_at == datetime(2030, 1, 10, 8, tzinfo=UTC)


def test_an_archived_course_can_be_read_but_not_played_or_changed(classroom):
    ada, assignment, lesson = classroom.students[0], classroom.set_homework(), classroom.open_lesson()
    phone = classroom.phone_of(ada)
    room = play_lots(classroom.start(phone, assignment), ada.player, 1)
    classroom.post("archive/")
    assert fresh(room).stage == Stage.ENDED
    assert Group.objects.get(lesson=lesson).is_over
    assert classroom.start(phone, assignment) is None
    assert "archived" in said(classroom.add_list(text="Emmy Noether"))
    drain("marks")
    assert "1/2" in phone.get(classroom.url).text
    classroom.post("archive/", restore="")
    assert classroom.start(phone, assignment).options["lots"] == 1


def test_deleting_removes_the_students_personal_data_but_not_their_accounts(classroom):
    ada, blaise, _ = classroom.students
    account = member("Blaise")
    logged_in(account).post(blaise.personal_path)
    phone = Client()
    phone.post("/name/", {"name": "Ada Lovelace"})
    guest = Player.objects.get(name="Ada Lovelace")
    phone.post(ada.personal_path)
    ada.refresh_from_db()
    assert ada.player == guest
    classroom.join(phone, classroom.open_lesson())
    play_lots(classroom.start(phone, classroom.set_homework()), ada.player, 1)
    assert "nothing was deleted" in classroom.post("delete/", title="Wrong").text
    classroom.post("delete/", title="game theory")
    assert not any(model.objects.exists() for model in (Course, Student, Mark, Group))
    assert FinishedGame.objects.get().record["seats"][0] == f"Former player {ada.player_id}"
    assert Player.objects.get(pk=account.pk).name == "Blaise"


def test_staff_see_that_a_course_exists_and_nothing_of_its_roster(classroom, admin_client):
    course = classroom.course
    for path in "", f"{course.pk}/change/":
        page = admin_client.get(f"/admin/courses/course/{path}").text
        assert "Game Theory" in page
        assert not any(secret in page for secret in ("Lovelace", course.join_code, course.teacher_code))


def test_staff_can_delete_a_course_and_must_say_why(classroom, admin_client):
    form = {"action": "delete_courses", "_selected_action": classroom.course.pk}
    admin_client.post("/admin/courses/course/", form)
    assert Course.objects.exists()
    admin_client.post("/admin/courses/course/", form | {"reason": "Spam"})
    assert not Student.objects.exists()


def test_the_demo_has_a_course_that_was_really_played():
    teacher = member()
    course = ensure_course(teacher)
    assert ensure_course(teacher) == course
    book = logged_in(teacher).get(f"{course.get_absolute_url()}gradebook/").context["book"]
    assert {line.homework[0].status for line in book.lines} == {"done", "late", "overdue"}
    assert {line.attendance for line in book.lines} == {0, 100}
