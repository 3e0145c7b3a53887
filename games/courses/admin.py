from django.contrib import admin
from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponse

from accounts.moderation import ReadOnly, ask_why, given_reason
from games.courses import teaching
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
    actions = ["delete_courses"]

    def has_remove_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("courses.delete_course")

    @admin.action(description="Delete the selected courses", permissions=["remove"])
    def delete_courses(self, request: HttpRequest, queryset: QuerySet[Course]) -> HttpResponse | None:
        courses = list(queryset)
        if (reason := given_reason(request)) is None:
            effect = "Its lessons, homework, roster and marks are removed for good."
            return ask_why(self, request, "Delete", courses, effect)
        for course in courses:
            self.log_change(request, course, f"Deleted the course: {reason}")
            teaching.delete(course)
        self.message_user(request, f"Courses deleted: {len(courses)}.")
        return None

    def get_queryset(self, request: HttpRequest) -> QuerySet[Course]:
        courses = super().get_queryset(request).prefetch_related("teachers__player")
        return courses.annotate(size=Count("students", distinct=True))

    def taught_by(self, course: Course) -> str:
        return ", ".join(teacher.player.name for teacher in course.teachers.all())

    @admin.display(ordering="size")
    def class_size(self, course: Course) -> int:
        size: int = course.size  # type: ignore[attr-defined]
        return size
