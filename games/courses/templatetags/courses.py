from typing import Any

from django import template
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.defaultfilters import date, pluralize
from django.utils import timezone

from accounts.models import Player, User
from games.courses import homework, teaching
from games.courses.devices import entries_of
from games.courses.gradebook import gradebook
from games.courses.models import Course
from games.rooms.game import game_named
from games.study.replay import COACH, link

register = template.Library()
register.filter("describe", homework.describe)


@register.filter
def percent(figure: float | None) -> str:
    return "–" if figure is None else f"{figure:.0f}%"


@register.filter
def outline(course: Course) -> str:
    """Tells a course from its copy, such as "24 students, from 7 Jan 2030, made on 2 Dec 2029"."""
    size, first = course.students.count(), teaching.first_day(course)
    parts = [
        f"{size or 'No'} student{pluralize(size)}",
        f"from {date(first, 'j M Y')}" if first else "",
        f"made on {date(timezone.localdate(course.created_at), 'j M Y')}",
    ]
    return ", ".join(filter(None, parts))


@register.simple_tag
def courses_that_need(user: User) -> QuerySet[Course]:
    return teaching.courses_taught_only_by(Player.objects.filter(user=user.pk))


@register.filter
def game_title(key: str) -> str:
    return game_named(key).title


@register.filter
def coach_query(seat: int) -> str:
    """What follows a replay's address to open one seat's review."""
    return link(seat, COACH)


@register.inclusion_tag("courses/on_home_page.html")
def my_courses(request: HttpRequest) -> dict[str, Any]:
    """The visitor's running courses, each with its open lesson and the homework that is due next."""
    studied = []
    for student in entries_of(request).filter(course__archived_at=None):
        (line,) = gradebook(student.course, timezone.now(), student).lines
        owed = (work for work in line.homework if not work.is_complete and work.status != "excused")
        studied.append({"course": student.course, "next": next(owed, None), "open": line.open_lessons})
    taught = Course.objects.filter(teachers__player__user=request.user.pk, archived_at=None)
    return {"studied": studied, "taught": taught.order_by("-created_at") if request.user.pk else ()}
