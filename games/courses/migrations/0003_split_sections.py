from typing import Any

from django.db import migrations

from games.courses.sections import distinct, split_sections


def split(apps: Any, schema_editor: Any) -> None:
    """One course at a time. Nobody's attendance changes."""
    Student, Mark = apps.get_model("courses", "Student"), apps.get_model("courses", "Mark")
    for course in apps.get_model("courses", "Course").objects.iterator():
        students = list(course.students.exclude(section="").order_by("pk"))
        lessons = list(course.lessons.exclude(section=""))
        sections = split_sections(student.section for student in students)
        for student in students:
            # A lesson that was planned for "Lab A, Team 3" goes on expecting the same students.
            planned = [lesson.section for lesson in lessons if lesson.section == student.section]
            student.sections = distinct(sections[student.section] + planned)
            now_in = {section.casefold() for section in student.sections}
            for lesson in lessons:
                if (
                    lesson.group_id
                    and lesson.section != student.section
                    and lesson.section.casefold() in now_in
                ):
                    # They weren't offered this lesson when it was held, so they can't have missed it.
                    mark, _ = Mark.objects.get_or_create(student=student, lesson=lesson)
                    if not (mark.finish_times or mark.ruling):
                        Mark.objects.filter(pk=mark.pk).update(ruling="excused")
        Student.objects.bulk_update(students, ["sections"], batch_size=100)


class Migration(migrations.Migration):
    dependencies = [("courses", "0002_several_sections")]

    operations = [migrations.RunPython(split)]
