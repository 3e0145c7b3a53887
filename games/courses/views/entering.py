"""The ways into a course: a personal code or link, the course's own link, and a co-teacher's invitation."""

import re

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.doors import open_to_outsiders
from accounts.guessing import find_by_code
from accounts.throttle import Throttle
from accounts.visitors import current_player, ensure_player
from games.courses import devices, teaching
from games.courses.forms import JoinForm, NicknameForm
from games.courses.models import Course, Student, Teacher
from games.courses.roster.entries import with_code
from games.courses.views.shared import posted
from games.rooms.web.views import refusals_shown
from games.rules.refusal import Refusal

# This leaves a lecture hall on one address room for slips.
wrong_codes = Throttle("course-codes", most=500, minutes=10)


def _letters_of(typed: str) -> str:
    """People type a code in either case and with any spacing, or paste the whole link."""
    return re.sub(r"[^A-Z]", "", typed.rstrip("/ ").rpartition("/")[2].upper())


def _find_student(request: HttpRequest, code: str, typed: str = "") -> Student | HttpResponse:
    matches = Student.objects.filter(with_code(_letters_of(code))).select_related("course", "player")
    return find_by_code(request, matches, wrong_codes, "courses/outside.html", typed)


@never_cache
@open_to_outsiders
def type_code(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "courses/outside.html")
    typed = request.POST.get("code", "")[:200]
    found = _find_student(request, typed, typed)
    return redirect("courses:enter", _letters_of(typed)) if isinstance(found, Student) else found


@never_cache
@open_to_outsiders
def enter(request: HttpRequest, code: str) -> HttpResponse:
    """Opening the link changes nothing, since mail and chat programs open links to preview them."""
    student = _find_student(request, code)
    if not isinstance(student, Student):
        return student
    if devices.student_in(request, student.course) == student:
        return redirect(student.course)
    form = NicknameForm(posted(request))
    if form.is_valid():
        try:
            devices.sign_in(request, student, _letters_of(code), form.cleaned_data["nickname"])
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
@open_to_outsiders
def join(request: HttpRequest, code: str) -> HttpResponse:
    course = find_by_code(request, Course.objects.filter(join_code=code), wrong_codes, "courses/outside.html")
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
    visitor = current_player(request)
    if used := Teacher.objects.filter(player=visitor, invitation=code).first():
        return redirect(used.course)
    course = find_by_code(
        request, Course.objects.filter(teacher_code=code), wrong_codes, "courses/teach.html"
    )
    if not isinstance(course, Course):
        return course
    if request.method == "POST":
        with refusals_shown(request):
            teaching.accept_invitation(course, ensure_player(request), code)
            return redirect(course)
    return render(request, "courses/teach.html", {"course": course})


@require_POST
@open_to_outsiders
def sign_out(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        devices.sign_out(request)
        messages.success(request, "You are signed out of this device. Your personal code brings you back.")
    return redirect("courses:front")
