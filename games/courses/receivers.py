"""Keeps rosters and marks right when a guest logs in, an account is deleted or a round is ended."""

from typing import Any

from django.db.models import Q, QuerySet
from django.dispatch import receiver

from accounts.access import guest_logged_in, player_anonymised
from accounts.locking import tie_finder
from accounts.models import Player
from games.archive import follow_ups
from games.archive.models import FinishedGame
from games.courses import homework, marking, teaching
from games.courses.models import Course, Sitting, Student, Teacher
from games.courses.roster.entries import replace_codes
from games.groups.rounds import round_cut_short
from games.rooms.models import Room
from games.rules.refusal import Refusal


@tie_finder
def courses_of(players: QuerySet[Player]) -> QuerySet[Course]:
    studied = Student.objects.filter(player__in=players).values("course")
    taught = Teacher.objects.filter(player__in=players).values("course")
    return Course.objects.filter(Q(pk__in=studied) | Q(pk__in=taught))


@receiver(guest_logged_in)
def move_entries(guest: Player, player: Player, **_: Any) -> None:
    """If the account is a classmate's or a teacher's, the guest keeps the entry."""
    taken = Course.objects.filter(Q(students__player=player) | Q(teachers__player=player))
    Student.objects.filter(player=guest).exclude(course__in=taken).update(player=player)


@receiver(player_anonymised)
def leave_courses_taught(player: Player, **_: Any) -> None:
    if stranded := teaching.courses_taught_only_by(Player.objects.filter(pk=player.pk)).first():
        raise Refusal("last_teacher", f"“{stranded}” would have no teacher. Hand it over or delete it first.")
    for course in Course.objects.filter(teachers__player=player):
        teaching.remove_teacher(course, player, by=player)


@receiver(player_anonymised)
def leave_courses_studied(player: Player, **_: Any) -> None:
    """An entry that a teacher listed is the teacher's record, and stays with its marks.

    So does the entry of a guest whose cookie ran out, since their code must still work.
    """
    entries = Student.objects.filter(player=player)
    homework.close_rooms(Sitting.objects.filter(mark__student__in=entries))
    if player.signed_up_at:
        entries.filter(is_listed=False).delete()
    for student in entries.all():
        # The trainer is about to delete what the player did in it.
        marking.mark_trainer_lessons(student.course, student)
        student.former_players.add(player)
        if player.signed_up_at:
            replace_codes(student)
    entries.update(player=None)


@receiver(round_cut_short)
def mark_closed_tables(rooms: list[Room], **_: Any) -> None:
    """A dropped lot leaves no game to mark, yet its turns count toward who was at the round."""
    games = FinishedGame.objects.filter(room__in=rooms, room__group_table__round__group__lesson__isnull=False)
    follow_ups.add(marking.MARKS.key, games.filter(number=1).values_list("pk", flat=True))
