"""A teacher's roster: the list, adding to it, and handing out the students' codes."""

from collections import Counter
from dataclasses import asdict

from django.contrib import messages
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from games.courses import teaching
from games.courses.models import MAX_STUDENTS, Course
from games.courses.roster import entries, importing
from games.courses.roster.forms import RosterForm
from games.courses.roster.reading import Entry
from games.courses.views.shared import csv_file, posted, teacher_view
from games.files.problems import BadFile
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
def add(request: HttpRequest, course: Course) -> HttpResponse:
    """The teacher first sees how the list was read. The page carries it, signed, to the second step."""
    form = RosterForm(posted(request), request.FILES or None)
    context: dict[str, object] = {"course": course, "tab": "roster", "form": form}
    try:
        if checked := request.POST.get("checked"):
            return _store(request, course, checked)
        if form.is_valid():
            read = form.read()
            changes = importing.plan(course, read)
            rows = {number: asdict(entry) for number, entry in read.items()}
            context |= {
                "changes": changes,
                "counts": dict(Counter(change.kind for change in changes)),
                "checked": signing.dumps(rows, salt=course.key, compress=True),
            }
    except BadFile as bad:
        context["problems"] = bad.problems
    return render(request, "courses/add_students.html", context)


def _store(request: HttpRequest, course: Course, checked: str) -> HttpResponse:
    try:
        rows = signing.loads(checked, salt=course.key)
    except signing.BadSignature:
        raise BadFile("it was changed on the way. Please send it again.") from None
    changes = importing.store(course, {int(number): Entry(**row) for number, row in rows.items()})
    counts = Counter(change.kind for change in changes)
    messages.success(request, f"Students added: {counts['new']}. Brought up to date: {counts['updated']}.")
    return redirect("courses:roster", course.key)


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
    return redirect(kept)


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
