"""Signs a device in as a student, and says which student it is.

A student with no account is a guest whom a personal code brings back on any device. Teachers can read the
codes, so a code never opens an account, and each guest belongs to one course. A device remembers the codes
that it was given, and becomes the right guest when it opens a course.
"""

from django.conf import settings
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.middleware.csrf import rotate_token
from django.utils.crypto import salted_hmac

from accounts.access import close_sockets, refuse_if_banned
from accounts.models import Player
from accounts.visitors import GUEST_KEY, admit_guest, current_player, ensure_player
from games.courses.locking import locked
from games.courses.models import Course, Student
from games.courses.roster import entries
from games.rules.refusal import Refusal

# In the session: the personal code that this device was given, by its course's key.
CODES_KEY = "course_codes"


def entries_of(request: HttpRequest) -> QuerySet[Student]:
    """The visitor's entry in each of their courses."""
    player = current_player(request)
    mine = Q(player=player) if player else Q(pk__in=[])
    if not request.user.is_authenticated and (codes := request.session.get(CODES_KEY)):
        mine |= entries.with_code(*codes.values()) & Q(player__isnull=False, player__signed_up_at=None)
    return Student.objects.filter(mine).select_related("course", "player")


def student_in(request: HttpRequest, course: Course) -> Student | None:
    student = entries_of(request).filter(course=course).first()
    if student and not request.user.is_authenticated and request.session.get(GUEST_KEY) != student.player_id:
        request.session[GUEST_KEY] = student.player_id
    return student


def needs_login(student: Student, visitor: Player | None) -> bool:
    return student.player is not None and not student.player.is_guest and student.player != visitor


def sign_in(request: HttpRequest, student: Student, code: str, nickname: str | None) -> None:
    """The visitor has given this student's code. Raises ValidationError if the nickname can't be had."""
    with locked(student.course, even_if_archived=True):
        if not (fresh := student.course.students.filter(entries.with_code(code)).first()):
            raise Refusal("wrong_code", "This code has just been replaced. Ask your teacher for the new one.")
        _become(request, fresh, nickname)


def join(
    request: HttpRequest, course: Course, name: str, school_id: str, nickname: str | None = None
) -> None:
    """The visitor has the course's own link."""
    # A new visitor has no session yet, but their tabs share the CSRF cookie until signing in replaces it.
    cookie = request.COOKIES.get(settings.CSRF_COOKIE_NAME)
    browser = salted_hmac("course join", cookie, algorithm="sha256").hexdigest() if cookie else ""
    with locked(course):
        if not student_in(request, course):
            _become(request, entries.entry_for_newcomer(course, name, school_id, browser), nickname)


def sign_out(request: HttpRequest) -> None:
    """For a guest on a shared computer."""
    player = current_player(request)
    request.session.flush()
    if player:
        close_sockets(player)


def _become(request: HttpRequest, student: Student, nickname: str | None) -> None:
    visitor = current_player(request)
    if needs_login(student, visitor):
        raise entries.needs_login()
    if visitor and not visitor.is_guest:
        if student.player != visitor:
            entries.give_to(student, visitor)
        return
    if student.player is None:
        entries.give_to(student, _guest_for(request, student.course, nickname))
    assert student.player
    refuse_if_banned(student.player)
    request.session.cycle_key()
    rotate_token(request)
    request.session[GUEST_KEY] = student.player.pk
    request.session[CODES_KEY] = {**request.session.get(CODES_KEY, {}), student.course.key: student.code}


def _guest_for(request: HttpRequest, course: Course, nickname: str | None) -> Player:
    """The device's own guest, unless that one is or was some course's student."""
    guest = current_player(request)
    if guest and not Student.objects.filter(Q(player=guest) | Q(former_players=guest)).exists():
        # Even a name that they keep must differ from their classmates'.
        guest = ensure_player(request, nickname or guest.name, scope=course.name_scope)
    else:
        if guest:
            refuse_if_banned(guest)
        guest = admit_guest(request, nickname, scope=course.name_scope)
    course.guests.add(guest)
    return guest
