"""Ties an entry in the roster to a player, and what a teacher can do when that goes wrong."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import Q

from accounts.access import close_sockets, guest_logged_in, refuse_if_banned
from accounts.models import Player
from accounts.players import new_guest, rename
from accounts.removal import anonymise
from games.courses import homework, lessons
from games.courses.locking import locked
from games.courses.models import (
    DETAIL_FIELDS,
    MAX_STUDENTS,
    NAME_SCOPE,
    Course,
    Mark,
    Sitting,
    Student,
    new_personal_code,
)
from games.courses.roster.importing import name_words
from games.courses.roster.reading import plain_id
from games.rules.refusal import Refusal


def entry_for_newcomer(course: Course, name: str, school_id: str) -> Student:
    """For someone who came by the course's link. The course must be locked.

    They get the teacher's entry if nobody has used it yet, and they give its id and part of its name.
    Otherwise they get a new one, so the form never tells a stranger which ids are on the roster.
    """
    if not course.is_open_to_join:
        raise Refusal(
            "course_closed", "This course takes no new students. Ask your teacher for your own code."
        )
    unused = course.students.filter(player=None, former_players=None, marks=None).exclude(school_id="")
    for student in unused.filter(school_id__iexact=plain_id(school_id)):
        if name_words(name) & name_words(student.name):
            return student
    if course.students.count() >= MAX_STUDENTS:
        raise Refusal("course_full", f"This course is full, at {MAX_STUDENTS} students. Tell your teacher.")
    return course.students.create(name=name, school_id=plain_id(school_id), is_listed=False)


def give_to(student: Student, player: Player) -> None:
    """Make an entry this player's. An account takes over the games of the guest who had it."""
    refuse_if_banned(player)
    course = student.course
    if course.is_taught_by(player):
        raise Refusal(
            "teaches_course", "You teach this course. To try it as a student, use a private window."
        )
    if course.students.filter(player=player).exists():
        raise Refusal("already_enrolled", "Your account is already another student in this course.")
    if guest := student.player:
        refuse_if_banned(guest)
        _hand_over(guest, player)
    student.player = player
    student.save(update_fields=["player"])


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
    with locked(course, even_if_archived=True):
        student.refresh_from_db()
        old = student.player
        if old and course.guests.filter(pk=old.pk).exists() and old.is_guest and not old.banned_at:
            # Every device knows a guest by the same id, so shutting them out takes a new guest.
            student.player, nickname = new_guest(scope=course.name_scope), old.name
            course.guests.add(student.player)
            _hand_over(old, student.player)
            anonymise(old)
            # A classmate may since have signed up under the same name.
            with suppress(ValidationError):
                rename(student.player, nickname, scope=course.name_scope)
        elif old and not old.banned_at:
            _release(student, old)
            student.player = None
        student.code = new_personal_code()
        student.save(update_fields=["player", "code"])
        homework.close_others_rooms(student)


def merge(kept: Student, other: Student) -> None:
    """Make two entries one, with `kept`'s details and the work of both.

    The student goes on as whichever player was seen last, with that entry's code.
    """
    with locked(kept.course):
        if (
            kept == other
            or Student.objects.filter(pk__in=[kept.pk, other.pk], course=kept.course).count() < 2
        ):
            raise Refusal("bad_merge", "Choose two different students of this course.")
        kept.refresh_from_db()
        other.refresh_from_db()
        for mark in other.marks.all():
            _merge_mark(mark, kept)
        kept.former_players.add(*other.former_players.all())
        for field in DETAIL_FIELDS:
            setattr(kept, field, getattr(kept, field) or getattr(other, field))
        kept.is_listed |= other.is_listed
        spare = other.player
        if other.player and (kept.player is None or kept.player.seen_at < other.player.seen_at):
            spare, kept.player, kept.code = kept.player, other.player, other.code
        other.delete()
        kept.save()
        if spare:
            _release(kept, spare)
        homework.close_others_rooms(kept)
        Sitting.objects.filter(mark__student=kept).update(is_settled=False, marked_version=None)
        kept.course.lessons.exclude(games_marked=0).update(games_marked=None)


def remove(student: Student) -> None:
    """Delete an entry with its marks."""
    course = student.course
    with locked(course, even_if_archived=True):
        players = [*student.former_players.all(), *filter(None, [student.player])]
        homework.close_rooms(Sitting.objects.filter(mark__student=student))
        if student.player:
            lessons.send_out(course, student.player)
        student.delete()
        forget_guests(course.guests.filter(pk__in=[player.pk for player in players]))


def forget_guests(players: Iterable[Player]) -> None:
    """A nickname may be a real name. Someone who has since signed up keeps their account."""
    for player in players:
        if player.is_guest and not player.anonymised_at:
            anonymise(player)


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
    twin.ruling, twin.extended_to = twin.ruling or mark.ruling, twin.extended_to or mark.extended_to
    if not twin.finish_times:
        twin.finish_times, twin.accuracy = mark.finish_times, mark.accuracy
    twin.save()
