"""Ties an entry in the roster to a player, and what a teacher can do when that goes wrong."""

from collections.abc import Iterable, Mapping
from contextlib import AbstractContextManager, suppress
from datetime import timedelta
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.access import close_sockets, guest_logged_in, refuse_if_banned
from accounts.enrolment import Enrolment
from accounts.locking import locked_with_ties
from accounts.models import Player
from accounts.players import new_guest, rename
from accounts.removal import anonymise_guest
from games.courses import homework, lessons, marking
from games.courses.locking import locked
from games.courses.models import (
    DETAIL_FIELDS,
    MAX_STUDENTS,
    NAME_SCOPE,
    Course,
    Mark,
    MergedCode,
    Sitting,
    Student,
    new_personal_code,
)
from games.courses.roster.cells import plain_id
from games.courses.sections import distinct
from games.rules.refusal import Refusal

# A browser that sends the join form again within this time is the same person, in another tab.
SAME_VISIT = timedelta(minutes=1)


def with_code(*codes: str) -> Q:
    """A filter for the students whom these personal codes sign in."""
    merged = MergedCode.objects.filter(code__in=codes).values("student")
    return Q(pk__in=merged.union(Student.objects.filter(code__in=codes).order_by().values("pk")))


def entry_for_newcomer(course: Course, name: str, school_id: str, browser: str) -> Student:
    """For someone who came by the course's link. The course must be locked.

    They never get an entry from the teacher's list, because classmates know each other's names and IDs.
    """
    if not course.is_open_to_join:
        raise Refusal(
            "course_closed", "This course takes no new students. Ask your teacher for your own code."
        )
    now = timezone.now()
    just_joined = course.students.filter(joined_from=browser, joined_at__gt=now - SAME_VISIT)
    if browser and (from_other_tab := just_joined.first()):
        return from_other_tab
    if course.students.count() >= MAX_STUDENTS:
        raise Refusal("course_full", f"This course is full, at {MAX_STUDENTS} students. Tell your teacher.")
    return course.students.create(
        name=name, school_id=plain_id(school_id), is_listed=False, joined_at=now, joined_from=browser
    )


def give_to(student: Student, player: Player) -> None:
    """Make an entry in a locked course this player's. An account takes over the games of its guest."""
    course = student.course
    with locked_with_ties(_players_of(student), player, within=course) as guests:
        refuse_if_banned(player)
        if course.is_taught_by(player):
            raise Refusal(
                "teaches_course", "You teach this course. To try it as a student, use a private window."
            )
        if course.students.filter(player=player).exists():
            raise Refusal("already_enrolled", "Your account is already another student in this course.")
        for guest in guests:
            refuse_if_banned(guest)
            if not guest.is_guest:
                raise needs_login()
            _hand_over(guest, player)
        student.player = player
        student.save(update_fields=["player"])


def needs_login() -> Refusal:
    return Refusal("log_in_first", "This student has an account. Log in to it to open the course.")


def enrolment_of(guest: Player) -> Enrolment | None:
    course = Course.objects.filter(students__player=guest).first()
    return Enrolment(course.title, course.name_scope) if course else None


def classmates(player: Player, scope: str) -> Q:
    """A guest's nickname must also differ from those of classmates who have an account."""
    course_id = scope.removeprefix(NAME_SCOPE)
    return Q(studying__course=course_id) if course_id != scope else Q(pk__in=[])


def change(student: Student, details: Mapping[str, Any]) -> None:
    with locked(student.course, student):
        Student.objects.filter(pk=student.pk).update(**details)


def reissue(student: Student) -> None:
    """Give a student a new code, and shut out everyone who came in with the old one. Their marks stay."""
    course = student.course
    with locked(course, student, even_if_archived=True), _players_locked(student) as players:
        old = next(iter(players), None)
        if old and course.guests.filter(pk=old.pk).exists() and old.is_guest and not old.banned_at:
            # Every device knows a guest by the same id, so shutting them out takes a new guest.
            student.player, nickname = new_guest(scope=course.name_scope), old.name
            course.guests.add(student.player)
            _hand_over(old, student.player)
            anonymise_guest(old)
            # A classmate may since have signed up under the same name.
            with suppress(ValidationError):
                rename(student.player, nickname, scope=course.name_scope)
        elif old and not old.banned_at:
            _release(student, old)
            student.player = None
        student.save(update_fields=["player"])
        replace_codes(student)
        homework.close_others_rooms(student)


def merge(kept: Student, other: Student) -> Player | None:
    """Make two entries one, with `kept`'s details, and the work and the codes of both.

    The student goes on as their account if they have one, or else as the player who was seen last. Gives the
    player that they are no longer, if both entries had one.
    """
    course = kept.course
    if kept == other or other.course_id != course.pk:
        raise Refusal("bad_merge", "Choose two different students of this course.")
    with locked(course, kept, other), _players_locked(kept, other) as players:
        for mark in other.marks.all():
            _merge_mark(mark, kept)
        kept.former_players.add(*other.former_players.all())
        other.merged_codes.update(student=kept)
        kept.merged_codes.create(code=other.code)
        kept.sections = distinct(kept.sections + other.sections)
        for field in DETAIL_FIELDS:
            setattr(kept, field, getattr(kept, field) or getattr(other, field))
        kept.is_listed |= other.is_listed
        players.sort(key=lambda player: (not player.is_guest, player.seen_at), reverse=True)
        kept.player, spare = [*players, None, None][:2]
        other.delete()
        kept.save()
        if spare:
            _release(kept, spare)
        homework.close_others_rooms(kept)
        marking.mark_student(kept)
    return spare


def remove(student: Student) -> None:
    """Delete an entry with its marks."""
    course = student.course
    with locked(course, student, even_if_archived=True), _players_locked(student) as players:
        former = list(student.former_players.all())
        homework.close_rooms(Sitting.objects.filter(mark__student=student))
        for player in players:
            lessons.send_out(course, player)
        student.delete()
        forget_guests(course.guests.filter(pk__in=[player.pk for player in players + former]))


def forget_guests(players: Iterable[Player]) -> None:
    """A nickname may be a real name. Someone who has since signed up keeps their account."""
    for player in players:
        if player.is_guest and not player.anonymised_at:
            anonymise_guest(player)


def replace_codes(student: Student) -> None:
    """None of the student's old codes works any more. The course must be locked."""
    student.merged_codes.all().delete()
    student.code, student.joined_from = new_personal_code(), ""
    student.save(update_fields=["code", "joined_from"])


def _players_locked(*students: Student) -> AbstractContextManager[list[Player]]:
    return locked_with_ties(_players_of(*students), within=students[0].course)


def _players_of(*students: Student) -> QuerySet[Player]:
    return Player.objects.filter(pk__in=[student.player_id for student in students])


def _hand_over(guest: Player, player: Player) -> None:
    guest_logged_in.send(Player, guest=guest, player=player)
    close_sockets(guest)


def _release(student: Student, player: Player) -> None:
    """The player is this student no longer, though what they have done still counts."""
    student.former_players.add(player)
    lessons.send_out(student.course, player)


def _merge_mark(mark: Mark, kept: Student) -> None:
    twin = kept.marks.filter(assignment=mark.assignment_id, lesson=mark.lesson_id).first()
    if twin is None:
        Mark.objects.filter(pk=mark.pk).update(student=kept)
        return
    mark.sittings.update(mark=twin)
    mark.exercise_sittings.update(mark=twin)
    twin.ruling, twin.extended_to = twin.ruling or mark.ruling, twin.extended_to or mark.extended_to
    if not twin.finish_times:
        twin.finish_times, twin.accuracy = mark.finish_times, mark.accuracy
    twin.save()
