"""Keeps rosters right when a guest logs in or an account is deleted."""

from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.dispatch import receiver

from accounts.access import guest_logged_in, player_anonymised
from accounts.models import Player
from games.courses import homework, teaching
from games.courses.models import Course, Sitting, Student, new_personal_code


@receiver(guest_logged_in)
def move_entries(guest: Player, player: Player, **_: Any) -> None:
    """On a shared computer the account may be a classmate's or teacher's. The guest then keeps the entry."""
    taken = Course.objects.filter(Q(students__player=player) | Q(teachers__player=player))
    Student.objects.filter(player=guest).exclude(course__in=taken).update(player=player)


@receiver(player_anonymised)
def forget_player(player: Player, **_: Any) -> None:
    """An entry that a teacher listed is the teacher's record, and stays with its marks.

    So does the entry of a guest whose cookie ran out, since their code must still work.
    """
    entries = Student.objects.filter(player=player)
    homework.close_rooms(Sitting.objects.filter(mark__student__in=entries))
    if player.signed_up_at:
        entries.filter(is_listed=False).delete()
    for student in entries.all():
        student.former_players.add(player)
        student.player, student.code = None, new_personal_code() if player.signed_up_at else student.code
        student.save(update_fields=["player", "code"])
    for course in Course.objects.filter(teachers__player=player):
        if course.teachers.count() > 1:
            teaching.remove_teacher(course, player)
        else:
            transaction.on_commit(partial(teaching.delete, course))
