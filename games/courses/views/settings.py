"""A course's title and teachers, and what happens to it when the term ends."""

from datetime import timedelta

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts.fields import TextField
from accounts.visitors import current_player, ensure_player
from games.courses import teaching
from games.courses.forms import CopyForm, CourseForm
from games.courses.models import Course
from games.courses.views.shared import posted, teacher_view
from games.rooms.web.invites import invite_to
from games.rules.refusal import Refusal


@teacher_view
def page(request: HttpRequest, course: Course) -> HttpResponse:
    form = CourseForm(posted(request), initial={"title": course.title, "time_zone": course.time_zone})
    if form.is_valid():
        teaching.change(course, **form.cleaned_data)
        messages.success(request, "Saved.")
        return redirect("courses:settings", course.key)
    context = {
        "course": course,
        "tab": "settings",
        "form": form,
        "teachers": [teacher.player for teacher in course.teachers.select_related("player")],
        "is_owner": course.owner() == current_player(request),
        "invite": invite_to(request, reverse("courses:teach", args=[course.teacher_code])),
    }
    return render(request, "courses/settings.html", context)


@teacher_view
@require_POST
def teachers(request: HttpRequest, course: Course) -> HttpResponse:
    me = current_player(request)
    players = {str(teacher.player_id): teacher.player for teacher in course.teachers.select_related("player")}
    if "renew" in request.POST:
        teaching.renew_invitation(course)
    elif leaving := players.get(request.POST.get("remove", "")):
        teaching.remove_teacher(course, leaving, by=me)
        if leaving == me:
            return redirect("courses:front")
    return redirect("courses:settings", course.key)


@teacher_view
def copy(request: HttpRequest, course: Course) -> HttpResponse:
    first = teaching.first_day(course)
    initial = {"title": f"{course.title[:73]} (copy)", "starts_on": first and first + timedelta(weeks=52)}
    form = CopyForm(posted(request), initial=initial)
    if form.is_valid():
        made = teaching.copy(course, ensure_player(request), **form.cleaned_data)
        messages.success(request, "This is the copy. Check its dates, and add the new students.")
        return redirect(made)
    return render(request, "courses/copy.html", {"course": course, "tab": "settings", "form": form})


@teacher_view
@require_POST
def archive(request: HttpRequest, course: Course) -> HttpResponse:
    (teaching.restore if "restore" in request.POST else teaching.archive)(course)
    return redirect(course)


class TitleForm(forms.Form):
    title = TextField(max_length=80)


@teacher_view
def delete(request: HttpRequest, course: Course) -> HttpResponse:
    if course.owner() != current_player(request):
        raise Refusal("not_owner", "Only the course's owner can delete it.")
    form = TitleForm(request.POST)
    if form.is_valid() and form.cleaned_data["title"].casefold() == course.title.casefold():
        teaching.delete(course)
        messages.success(request, "The course has been deleted, with its students' names, ids and marks.")
        return redirect("courses:front")
    context = {"course": course, "tab": "settings", "is_mistyped": request.method == "POST"}
    return render(request, "courses/delete.html", context)
