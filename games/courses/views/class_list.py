"""Adding a class list to the roster. The teacher first sees how it was read, and can change that."""

from collections import Counter
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from games.courses.models import Course
from games.courses.roster import importing
from games.courses.roster.forms import ColumnsForm, RosterForm, Shown
from games.courses.roster.reading import read_students
from games.courses.views.shared import posted, teacher_view
from games.files.problems import BadFile


@teacher_view
def add(request: HttpRequest, course: Course) -> HttpResponse:
    checked = request.POST.get("checked")
    form = RosterForm() if checked else RosterForm(posted(request), request.FILES or None)
    context: dict[str, Any] = {"course": course, "tab": "roster", "form": form}
    try:
        seen = Shown.from_signed(checked, course.key) if checked else None
        if seen or form.is_valid():
            asked = seen.changed_by(request.POST) if seen else Shown(*form.read())
            columns = ColumnsForm(asked)
            context |= {"columns": columns, "checked": columns.shown.signed(course.key)}
            entries, left_out = read_students(columns.table, columns.kinds)
            if asked == seen and not request.htmx:  # type: ignore[attr-defined]
                return _stored(request, course, importing.store(course, entries))
            changes = importing.plan(course, entries)
            counts = dict(Counter(change.kind for change in changes))
            context |= {"changes": changes, "counts": counts, "left_out": left_out}
            context["twins"] = {twin for change in changes for twin in change.twins}
    except BadFile as bad:
        context["problems"] = bad.problems
    return render(request, "courses/add_students.html", context)


def _stored(request: HttpRequest, course: Course, changes: list[importing.Change]) -> HttpResponse:
    counts = Counter(change.kind for change in changes)
    messages.success(request, f"Students added: {counts['new']}. Brought up to date: {counts['updated']}.")
    return redirect("courses:roster", course.key)
