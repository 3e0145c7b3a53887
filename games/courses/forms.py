from datetime import date, datetime
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from accounts.fields import TextField, form_field
from accounts.models import LONGEST_NAME
from accounts.time_zones import TimeZoneField
from games.courses.homework import assignable_of
from games.courses.models import (
    DETAIL_FIELDS,
    LONGEST_LIST_OF_SECTIONS,
    LONGEST_SECTION,
    Assignment,
    Course,
    Lesson,
    Student,
)
from games.courses.planning import WORK_FIELDS, is_begun
from games.courses.roster.cells import plain_id
from games.courses.sections import distinct
from games.groups.models import MAX_MEMBERS
from games.groups.plans import all_plans, plan_named
from games.rooms.game import game_named
from games.training.lessons import all_lessons

YEARS = range(2000, 2100)
NICKNAME_HELP = (
    "Classmates and the projector see this, and never your real name. Leave it empty and we'll pick one."
)


class IdField(TextField):
    def to_python(self, value: Any) -> Any:
        """Cleaned twice, since an id's plain form can be longer than what was typed."""
        return super().to_python(plain_id(super().to_python(value)))


class SectionsField(TextField):
    widget = forms.Textarea({"rows": 2})

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(value) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[str]:
        sections = distinct(filter(None, super().clean(value).splitlines()))
        if any(len(section) > LONGEST_SECTION for section in sections):
            raise ValidationError(f"A section's name can have at most {LONGEST_SECTION} characters.")
        return sections


def _check_year(day: date) -> None:
    if day.year not in YEARS:
        raise ValidationError(f"Choose a year from {YEARS[0]} to {YEARS[-1]}.")


class MomentField(forms.DateTimeField):
    """Read and shown in the current time zone, which a course's views set to the course's own."""

    default_validators = [_check_year]
    widget = forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M")


class CourseForm(forms.Form):
    title = TextField(max_length=80, help_text="Students see this. For example: Game Theory, spring.")
    time_zone = TimeZoneField(
        help_text="You type the dates of lessons and homework in this zone. Students see their own too."
    )


class CopyForm(forms.Form):
    title = TextField(label="Title of the copy", max_length=80)
    starts_on = forms.DateField(
        label="First day",
        required=False,
        validators=[_check_year],
        widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"),
        help_text="The first lesson or homework moves to this day, and the rest keep their distance from it.",
    )


class NicknameForm(forms.Form):
    nickname = TextField(max_length=LONGEST_NAME, required=False, empty_value=None, help_text=NICKNAME_HELP)


class JoinForm(NicknameForm):
    name = TextField(
        label="Your full name", max_length=120, help_text="Only your teachers see your name and ID."
    )
    school_id = IdField(
        label="Student ID", max_length=64, required=False, help_text="If your school has given you one."
    )

    field_order = ["name", "school_id", "nickname"]


class StudentForm(forms.ModelForm[Student]):
    sections = SectionsField(
        max_length=LONGEST_LIST_OF_SECTIONS, required=False, help_text="One on each line."
    )

    class Meta:
        model = Student
        fields = DETAIL_FIELDS
        formfield_callback = form_field

    field_order = ["name", "school_id", "email", "login", "canvas_id", "sections"]


class ExceptionForm(forms.Form):
    """One student's excuse or extension for one homework."""

    assignment: "forms.ModelChoiceField[Assignment]" = forms.ModelChoiceField(None, label="Homework")
    extended_to = MomentField(label="Their own due date", required=False)
    excused = forms.BooleanField(label="Excuse them from it", required=False)

    def __init__(self, course: Course, data: Any = None) -> None:
        super().__init__(data)
        self.fields["assignment"].queryset = course.assignments.all()  # type: ignore[attr-defined]


def _plans() -> list[tuple[str, str]]:
    ready = [(plan.key, f"{plan.title} ({plan.minutes} minutes)") for plan in all_plans()]
    return [*ready, ("", "No plan: I'll choose each round")]


class LessonForm(forms.ModelForm[Lesson]):
    plan = forms.ChoiceField(choices=_plans, required=False, widget=forms.RadioSelect)
    title = TextField(max_length=80, required=False, help_text="Leave it empty to use the plan's title.")
    starts_at = MomentField(label="When", help_text="Nothing starts by itself: you open the lesson in class.")

    class Meta:
        model = Lesson
        fields = ["plan", "title", "starts_at", "section"]
        formfield_callback = form_field

    def __init__(self, data: Any, instance: Lesson) -> None:
        super().__init__(data, instance=instance)
        self.fields["plan"].disabled = instance.group_id is not None
        if sections := sorted(distinct(filter(None, [instance.section, *instance.course.sections()]))):
            self.fields["section"] = forms.ChoiceField(
                label="For",
                required=False,
                choices=[("", "The whole class"), *((each, each) for each in sections)],
                help_text=f"A lesson holds {MAX_MEMBERS} students. Other sections aren't marked absent.",
            )
        else:
            del self.fields["section"]

    def clean_title(self) -> str:
        plan = plan_named(self.cleaned_data.get("plan", ""))
        title: str = self.cleaned_data["title"] or (plan.title if plan else "Lesson")
        return title


class AssignmentForm(forms.ModelForm[Assignment]):
    """Its `instance` brings the course and the game. What is to be done is fixed once anyone has begun."""

    title = TextField(max_length=80)
    opens_at = MomentField(
        label="Opens", required=False, help_text="Leave it empty for students to see it now."
    )
    due_at = MomentField(
        label="Due", help_text="Students can still do it afterwards, and it is marked as late."
    )

    class Meta:
        model = Assignment
        fields = ["title", "count", "bots", "trainer_lessons", "due_at", "opens_at", "instructions"]
        formfield_callback = form_field
        widgets = {"instructions": forms.Textarea({"rows": 3})}
        labels = {"instructions": "Instructions (optional)"}

    def __init__(self, data: Any, instance: Assignment, initial: dict[str, datetime] | None = None) -> None:
        super().__init__(data, instance=instance, initial=initial)
        work = self._game_fields() if instance.game else self._trainer_fields()
        self.is_begun = is_begun(instance)
        for name in WORK_FIELDS:
            if name in work:
                self.fields[name] = work[name]
                self.fields[name].disabled = self.is_begun
            else:
                del self.fields[name]

    def _game_fields(self) -> dict[str, forms.Field]:
        game, part = game_named(self.instance.game), assignable_of(self.instance)
        assert part
        self.initial["count"] = self.initial.get("count") or part.usual
        fields: dict[str, forms.Field] = {
            "count": forms.IntegerField(label=f"How many {part.noun}s", min_value=1, max_value=part.most)
        }
        if game.guest_bots and not self.instance.exercise:
            self.initial["bots"] = self.initial.get("bots") or list(game.guest_bots)[: game.max_seats - 1]
            fields["bots"] = forms.MultipleChoiceField(
                label="Against",
                choices=list(game.guest_bots.items()),
                widget=forms.CheckboxSelectMultiple,
                help_text=f"Up to {game.max_seats - 1} bots, listed from the weakest to the strongest.",
            )
        return fields

    def _trainer_fields(self) -> dict[str, forms.Field]:
        choices = [(lesson.key, lesson.title) for lesson in all_lessons()]
        return {
            "trainer_lessons": forms.MultipleChoiceField(
                label="Lessons", choices=choices, widget=forms.CheckboxSelectMultiple
            )
        }

    def clean_bots(self) -> list[str]:
        bots = list(dict.fromkeys(self.cleaned_data["bots"]))
        if len(bots) > (most := game_named(self.instance.game).max_seats - 1):
            raise ValidationError(f"The table has room for {most} bots.")
        return bots

    def clean_trainer_lessons(self) -> list[str]:
        return list(dict.fromkeys(self.cleaned_data["trainer_lessons"]))

    def clean(self) -> None:
        super().clean()
        opens_at, due_at = self.cleaned_data.get("opens_at"), self.cleaned_data.get("due_at")
        if opens_at and due_at and opens_at >= due_at:
            self.add_error("opens_at", "It must open before it is due.")
