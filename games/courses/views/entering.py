"""The ways into a course: a personal code or link, the course's own link, and a co-teacher's invitation."""

import re
from http import HTTPStatus
from typing import TypeVar

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.throttle import Throttle
from accounts.visitors import address_of, current_player, ensure_player
from games.courses import devices, teaching
from games.courses.forms import JoinForm, NicknameForm
from games.courses.models import Course, Student
from games.courses.views.shared import posted
from games.rooms.web.views import refusals_shown
from games.rules.refusal import Refusal

Row = TypeVar("Row", bound=Model)

# This leaves a lecture hall on one address room for slips.
wrong_codes = Throttle("course-codes", most=500, minutes=10)


def _find(request: HttpRequest, rows: QuerySet[Row], typed: str = "") -> Row | HttpResponse:
    """The row, or the page that says why not. Past the limit, a right guess looks like a wrong one."""
    address = address_of(request)
    if wrong_codes.is_spent(address):
        messages.error(
            request, f"Too many wrong codes came from your network. Try in {wrong_codes.minutes} minutes."
        )
        return render(request, "courses/outside.html", status=HTTPStatus.TOO_MANY_REQUESTS)
    if found := rows.first():
        return found
    wrong_codes.spend(address)
    return render(
        request, "courses/outside.html", {"wrong": True, "typed": typed}, status=HTTPStatus.NOT_FOUND
    )


def _with_code(code: str) -> QuerySet[Student]:
    """People type a code in either case and with any spacing, or paste the whole link."""
    letters = re.sub(r"[^A-Z]", "", code.rstrip("/ ").rpartition("/")[2].upper())
    return Student.objects.filter(code=letters).select_related("course", "player")


@never_cache
def type_code(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "courses/outside.html")
    typed = request.POST.get("code", "")[:200]
    found = _find(request, _with_code(typed), typed)
    return redirect(found.personal_path) if isinstance(found, Student) else found


@never_cache
def enter(request: HttpRequest, code: str) -> HttpResponse:
    """Opening the link changes nothing, since mail and chat programs open links to preview them."""
    student = _find(request, _with_code(code))
    if not isinstance(student, Student):
        return student
    if devices.student_in(request, student.course) == student:
        return redirect(student.course)
    form = NicknameForm(posted(request))
    if form.is_valid():
        try:
            devices.sign_in(request, student, form.cleaned_data["nickname"])
            return redirect(student.course)
        except (Refusal, ValidationError) as problem:
            _show(form, problem)
    visitor = current_player(request)
    context = {
        "course": student.course,
        "player": student.player,
        "form": form,
        "needs_login": devices.needs_login(student, visitor),
        "teaches": student.course.is_taught_by(visitor),
    }
    return render(request, "courses/enter.html", context)


@never_cache
def join(request: HttpRequest, code: str) -> HttpResponse:
    course = _find(request, Course.objects.filter(join_code=code))
    if not isinstance(course, Course):
        return course
    if devices.student_in(request, course) or course.is_taught_by(current_player(request)):
        return redirect(course)
    form = JoinForm(posted(request))
    if request.user.is_authenticated:
        del form.fields["nickname"]
    if form.is_valid():
        try:
            devices.join(request, course, **form.cleaned_data)
            if not request.user.is_authenticated and (student := devices.student_in(request, course)):
                advice = "Write it down: it brings you back on any device."
                messages.success(request, f"Your personal code is {student.spaced_code}. {advice}")
            return redirect(course)
        except (Refusal, ValidationError) as problem:
            _show(form, problem)
    return render(request, "courses/join.html", {"course": course, "form": form})


def _show(form: NicknameForm, problem: Refusal | ValidationError) -> None:
    if isinstance(problem, Refusal):
        form.add_error(None, problem.message)
    else:
        form.add_error("nickname", problem)


@never_cache
@login_required
def teach(request: HttpRequest, code: str) -> HttpResponse:
    course = _find(request, Course.objects.filter(teacher_code=code))
    if not isinstance(course, Course):
        return course
    if request.method == "POST":
        with refusals_shown(request):
            teaching.accept_invitation(course, ensure_player(request), code)
            return redirect(course)
    return render(request, "courses/teach.html", {"course": course})


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        devices.sign_out(request)
        messages.success(request, "You are signed out of this device. Your personal code brings you back.")
    return redirect("courses:front")
