"""A teacher's roster: the list, merging entries, and handing out the students' codes."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from games.courses import teaching
from games.courses.models import MAX_STUDENTS, Course
from games.courses.roster import entries, importing
from games.courses.views.shared import csv_file, teacher_view
from games.rooms.web.invites import invite_to
from games.rules.refusal import Refusal
from games.rules.spreadsheet import write_csv


@teacher_view
def roster(request: HttpRequest, course: Course) -> HttpResponse:
    students = sorted(course.students.select_related("player"), key=lambda each: each.name.casefold())
    context = {
        "course": course,
        "tab": "roster",
        "students": students,
        "twins": importing.likely_twins(students),
        "invite": invite_to(request, reverse("courses:join", args=[course.join_code])),
        "limit": MAX_STUDENTS,
    }
    return render(request, "courses/roster.html", context)


@teacher_view
@require_POST
def joining(request: HttpRequest, course: Course) -> HttpResponse:
    teaching.set_joining(course, request.POST.get("open") == "yes")
    return redirect("courses:roster", course.key)


@teacher_view
@require_POST
def merge(request: HttpRequest, course: Course) -> HttpResponse:
    students = {str(student.pk): student for student in course.students.all()}
    kept, other = (students.get(request.POST.get(name, "")) for name in ("keep", "other"))
    if not kept or not other:
        raise Refusal("bad_merge", "Choose two different students of this course.")
    spare = entries.merge(kept, other)
    messages.success(request, "The two entries are now one, with the work of both. Either code leads to it.")
    if spare and not spare.is_guest:
        messages.warning(
            request, f"Each had an account. The student must log in as {kept.player}, not {spare}."
        )
    return redirect("courses:roster", course.key) if "from_roster" in request.POST else redirect(kept)


@teacher_view
def slips(request: HttpRequest, course: Course) -> HttpResponse:
    context = {
        "course": course,
        "tab": "roster",
        "students": course.students.all(),
        "code_page": invite_to(request, reverse("courses:front")).url.split("://")[1].rstrip("/"),
    }
    return render(request, "courses/slips.html", context)


@teacher_view
def links(request: HttpRequest, course: Course) -> HttpResponse:
    rows = [["Name", "Student ID", "Email address", "Section", "Personal code", "Personal link"]]
    for each in course.students.all():
        link = invite_to(request, each.personal_path).url
        rows.append([each.name, each.school_id, each.email, each.listed_sections, each.spaced_code, link])
    return csv_file(course, "personal-links", write_csv(rows))
