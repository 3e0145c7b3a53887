from datetime import datetime
from itertools import chain
from zoneinfo import ZoneInfo

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import get_random_string

from accounts.models import Player
from games.courses.sections import distinct
from games.groups.models import CODE_LETTERS, Group
from games.rooms.models import Room, new_code

MAX_STUDENTS = 500
MAX_TEACHERS = 20
MAX_ASSIGNMENTS = 100
MAX_LESSONS = 100
LONGEST_SECTION = 120
LONGEST_LIST_OF_SECTIONS = 1000
PERSONAL_CODE_LENGTH = 12
NAME_SCOPE = "course-"
# What a roster can say about a student besides their name, most trusted first. Each identifies one person.
ID_FIELDS = ("canvas_id", "school_id", "email", "login")
DETAIL_FIELDS = ("name", *ID_FIELDS, "sections")


def new_personal_code() -> str:
    return get_random_string(PERSONAL_CODE_LENGTH, CODE_LETTERS)


class Course(models.Model):
    key = models.CharField(max_length=12, unique=True, default=new_code, editable=False)
    title = models.CharField(max_length=80)
    time_zone = models.CharField(max_length=64, default="UTC")
    # The secret parts of the links that admit a student and a co-teacher.
    join_code = models.CharField(max_length=12, unique=True, default=new_code, editable=False)
    teacher_code = models.CharField(max_length=12, unique=True, default=new_code, editable=False)
    is_open_to_join = models.BooleanField(default=True)
    # The guests that its students play as. They are anonymised when it is deleted.
    guests = models.ManyToManyField(Player, related_name="+", editable=False)
    created_at = models.DateTimeField(default=timezone.now)
    archived_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("courses:course", args=[self.key])

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def name_scope(self) -> str:
        """Its guests' nicknames need differ only from each other's. See `accounts.names`."""
        return f"{NAME_SCOPE}{self.pk}"

    def sections(self) -> list[str]:
        return distinct(sorted(chain.from_iterable(self.students.values_list("sections", flat=True))))

    def owner(self) -> Player:
        """The teacher who has been there longest."""
        return self.teachers.select_related("player").earliest("pk").player

    def is_taught_by(self, player: Player | None) -> bool:
        return player is not None and self.teachers.filter(player=player).exists()

    def students_by_player(self) -> dict[int, int]:
        """The id of the student that each player is, or once was."""
        former = self.students.exclude(former_players=None).values_list("former_players", "pk")
        present = self.students.exclude(player=None).values_list("player", "pk")
        return dict(former) | dict(present)


class Teacher(models.Model):
    course = models.ForeignKey(Course, models.CASCADE, related_name="teachers", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="teaching")
    # The invitation that they used, so that opening it again takes them to the course.
    invitation = models.CharField(max_length=12, blank=True, default="", db_default="", editable=False)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["course", "player"], name="one_row_per_teacher")]

    def __str__(self) -> str:
        return str(self.player)


class Student(models.Model):
    """An entry in a roster. Only the course's teachers may see its name, ids and code."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="students", db_index=False)
    name = models.CharField(max_length=120)
    school_id = models.CharField("student ID", max_length=64, blank=True)
    email = models.EmailField("email address", blank=True)
    login = models.CharField("username", max_length=120, blank=True)
    canvas_id = models.CharField("Canvas ID", max_length=20, blank=True)
    # The names of the sections that they are in, such as a lecture and a lab.
    sections = models.JSONField(default=list, blank=True)
    # False for someone who added themselves with the course's link.
    is_listed = models.BooleanField(default=True)
    code = models.CharField(max_length=PERSONAL_CODE_LENGTH, unique=True, default=new_personal_code)
    # Null until the student first signs in.
    player = models.ForeignKey(Player, models.SET_NULL, null=True, blank=True, related_name="studying")
    # After a merge or a new link, these players' games still count as the student's.
    former_players = models.ManyToManyField(Player, related_name="+")
    # When they came by the course's link, and a hash that names their browser then. See `devices.join`.
    joined_at = models.DateTimeField(null=True, blank=True, editable=False)
    joined_from = models.CharField(max_length=64, blank=True, default="", db_default="", editable=False)

    class Meta:
        ordering = ["name", "pk"]
        constraints = [models.UniqueConstraint(fields=["course", "player"], name="one_entry_per_player")]

    def __str__(self) -> str:
        """Not the real name, since this reaches the admin and logs."""
        return f"Student {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("courses:student", args=[self.course.key, self.pk])

    def is_in(self, section: str) -> bool:
        return section.casefold() in map(str.casefold, self.sections)

    @property
    def listed_sections(self) -> str:
        return ", ".join(self.sections)

    @property
    def spaced_code(self) -> str:
        return "-".join(self.code[start : start + 4] for start in range(0, PERSONAL_CODE_LENGTH, 4))

    @property
    def personal_path(self) -> str:
        return reverse("courses:enter", args=[self.code])


class MergedCode(models.Model):
    """The personal code of an entry that was merged into `student`. It works as their own does."""

    code = models.CharField(max_length=PERSONAL_CODE_LENGTH, unique=True)
    student = models.ForeignKey(Student, models.CASCADE, related_name="merged_codes")

    def __str__(self) -> str:
        return f"A code of {self.student}"


class Lesson(models.Model):
    """A meeting of the class. Its group is made when a teacher opens it."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="lessons")
    title = models.CharField(max_length=80)
    # The key of a ready plan, or empty if the teacher chooses each round.
    plan = models.CharField(max_length=32, blank=True)
    starts_at = models.DateTimeField()
    # Only this section's students are expected, though others may come. Empty expects everyone.
    section = models.CharField(max_length=LONGEST_SECTION, blank=True)
    group = models.OneToOneField(Group, models.SET_NULL, null=True, blank=True, related_name="lesson")

    class Meta:
        ordering = ["starts_at", "pk"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("courses:lesson", args=[self.course.key, self.pk])

    @property
    def is_open(self) -> bool:
        return self.group is not None and not self.group.is_over

    def expects(self, student: Student) -> bool:
        return not self.section or student.is_in(self.section)


class Assignment(models.Model):
    """Homework: `count` lots or tables of a `game`, or goes at its `exercise`, or some trainer lessons."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="assignments", db_index=False)
    title = models.CharField(max_length=80)
    instructions = models.TextField(max_length=2000, blank=True)
    game = models.CharField(max_length=16, blank=True)
    exercise = models.CharField(max_length=16, blank=True, default="", db_default="")
    count = models.PositiveSmallIntegerField()
    # Keys of the game's `guest_bots`, and of the trainer's lessons.
    bots = models.JSONField(default=list, blank=True)
    trainer_lessons = models.JSONField(default=list, blank=True)
    opens_at = models.DateTimeField(null=True, blank=True)
    due_at = models.DateTimeField()

    class Meta:
        ordering = ["due_at", "pk"]
        # A learning system matches the gradebook's columns by title.
        constraints = [models.UniqueConstraint(fields=["course", "title"], name="homework_titles_differ")]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("courses:homework", args=[self.course.key, self.pk])

    def has_opened(self, now: datetime) -> bool:
        return self.opens_at is None or self.opens_at <= now


class Mark(models.Model):
    """What one student did in one assignment or one lesson. `marking` keeps it in step with the games."""

    class Ruling(models.TextChoices):
        PRESENT = "present"
        ABSENT = "absent"
        EXCUSED = "excused"

    student = models.ForeignKey(Student, models.CASCADE, related_name="marks", db_index=False)
    assignment = models.ForeignKey(Assignment, models.CASCADE, null=True, blank=True, related_name="marks")
    lesson = models.ForeignKey(Lesson, models.CASCADE, null=True, blank=True, related_name="marks")
    # When each game or trainer lesson was finished, in Unix seconds and in order. Lateness is worked out
    # from these on reading, so a due date can be moved at any time.
    finish_times = models.JSONField(default=list)
    accuracy = models.FloatField(null=True, blank=True)
    # What a teacher has decided, whatever the games say.
    ruling = models.CharField(max_length=7, choices=Ruling, blank=True)
    extended_to = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["student", "assignment"], name="one_mark_per_assignment"),
            models.UniqueConstraint(fields=["student", "lesson"], name="one_mark_per_lesson"),
        ]

    def __str__(self) -> str:
        return f"Mark {self.pk}"


class Sitting(models.Model):
    """A room in which a student does homework."""

    mark = models.ForeignKey(Mark, models.CASCADE, related_name="sittings")
    room = models.OneToOneField(Room, models.CASCADE, related_name="sitting")

    def __str__(self) -> str:
        return f"Homework in {self.room_id}"


class ExerciseSitting(models.Model):
    """One go at an exercise that was set as homework."""

    mark = models.ForeignKey(Mark, models.CASCADE, related_name="exercise_sittings")
    # It holds unseen cards, so only the exercise may show it.
    state = models.JSONField(editable=False)
    steps_taken = models.PositiveSmallIntegerField(default=0)
    finished_at = models.DateTimeField(null=True, blank=True)
    # Out of 100, once it is finished.
    score = models.PositiveSmallIntegerField(null=True, blank=True)

    def __str__(self) -> str:
        return f"Exercise sitting {self.pk}"

    @property
    def next_step(self) -> str:
        """A form names the step that it is for, so sending it twice changes nothing."""
        return f"{self.pk}-{self.steps_taken}"
