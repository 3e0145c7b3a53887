from django.contrib import admin
from django.db.models import Count, QuerySet
from django.http import HttpRequest

from accounts.moderation import ReadOnly
from games.courses.models import Course


@admin.register(Course)
class CourseAdmin(ReadOnly, admin.ModelAdmin[Course]):
    """Shows no roster, mark or link: those are for the course's teachers alone."""

    list_display = ["title", "taught_by", "class_size", "created_at", "archived_at"]
    fields = ["title", "taught_by", "class_size", "time_zone", "is_open_to_join", "created_at", "archived_at"]
    readonly_fields = ["taught_by", "class_size"]
    search_fields = ["=key", "title", "teachers__player__name"]
    search_help_text = "A course's title, the key in its address, or a teacher's name."
    ordering = ["-created_at"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Course]:
        courses = super().get_queryset(request).prefetch_related("teachers__player")
        return courses.annotate(size=Count("students", distinct=True))

    def taught_by(self, course: Course) -> str:
        return ", ".join(teacher.player.name for teacher in course.teachers.all())

    @admin.display(ordering="size")
    def class_size(self, course: Course) -> int:
        size: int = course.size  # type: ignore[attr-defined]
        return size
