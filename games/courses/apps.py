from django.apps import AppConfig


class CoursesConfig(AppConfig):
    name = "games.courses"

    def ready(self) -> None:
        from accounts import enrolment, names
        from games.archive import access, follow_ups
        from games.courses import receivers  # noqa: F401
        from games.courses.homework import HomeworkMode, games_open_to
        from games.courses.lessons import CourseOrganiser, games_with_private_reviews
        from games.courses.marking import MARKS
        from games.courses.roster.entries import classmates, enrolment_of
        from games.groups import organisers
        from games.rooms import modes

        modes.register(HomeworkMode())
        access.admit(games_open_to)
        access.review_guards.append(games_with_private_reviews)
        follow_ups.register(MARKS)
        organisers.register(CourseOrganiser())
        names.companion_finders.append(classmates)
        enrolment.finders.append(enrolment_of)
