from datetime import datetime, timedelta
from typing import Any

from django import forms
from django.conf import settings
from django.utils import timezone

from accounts.fields import form_field
from accounts.models import Player
from accounts.time_zones import TimeZoneField, zone_names
from games.arena.models import MAX_DEALS, UNFINISHED, Access, Competition
from games.arena.parts import duplicates
from games.courses.models import Course

FURTHEST_START = timedelta(days=365)
# The form's time is in whole minutes, and takes a while to fill in.
JUST_PAST = timedelta(minutes=5)


class CompetitionForm(forms.ModelForm[Competition]):
    game = forms.ChoiceField(widget=forms.RadioSelect)
    time_zone = TimeZoneField(label="Time zone of the start", required=False)

    class Meta:
        model = Competition
        fields = [
            "title",
            "game",
            "access",
            "course",
            "starts_at",
            "time_zone",
            "deals",
            "clock_seconds",
            "repeat_hours",
        ]
        formfield_callback = form_field
        labels = {
            "access": "Who may enter",
            "course": "Keep it to a course",
            "starts_at": "Start",
            "clock_seconds": "Time for a move",
        }
        help_texts = {
            "access": "One by invitation isn't listed, and its link is the invitation.",
            "course": "Then only its students and teachers can see it or enter.",
            "starts_at": "Entries close then. You can also start it sooner.",
            "deals": f"Up to {MAX_DEALS:,}. More deals tell close rivals apart.",
        }
        widgets = {
            "access": forms.RadioSelect,
            "clock_seconds": forms.RadioSelect,
            "starts_at": forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"),
        }

    def __init__(self, *args: Any, holder: Player, is_staff: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.instance.holder = holder
        self.holder, self.is_staff = holder, is_staff
        fields: dict[str, Any] = self.fields
        fields["game"].choices = games = [(game.key, game.title) for game, _ in duplicates.all()]
        self.initial.update(game=games[0][0], starts_at=timezone.now() + timedelta(hours=1))
        self.initial["time_zone"] = timezone.get_current_timezone_name()
        fields["deals"].widget.attrs |= {"min": 1, "max": MAX_DEALS}
        fields["course"].queryset = Course.objects.filter(teachers__player=holder, archived_at=None)
        fields["course"].to_field_name = "key"
        fields["course"].empty_label = "No course"
        if not fields["course"].queryset.exists():
            del fields["course"]
        if not is_staff:
            del fields["repeat_hours"]

    def full_clean(self) -> None:
        zone = self["time_zone"].data
        with timezone.override(zone if zone in zone_names() else timezone.get_current_timezone()):
            super().full_clean()

    def clean_starts_at(self) -> datetime:
        start: datetime = self.cleaned_data["starts_at"]
        now = timezone.now()
        if not now - JUST_PAST <= start <= now + FURTHEST_START:
            raise forms.ValidationError("Choose a time between now and a year from now.")
        return start

    def clean(self) -> dict[str, Any]:
        if self.cleaned_data.get("course"):
            self.cleaned_data["access"] = Access.INVITATION
        if self.holder.banned_at:
            raise forms.ValidationError("The site's staff have banned you, so you can't hold a competition.")
        most = settings.COMPETITIONS_PER_HOLDER
        if not self.is_staff and self.holder.competitions.filter(status__in=UNFINISHED).count() >= most:
            raise forms.ValidationError(
                f"You hold {most} unfinished competitions. Stop one, or let it finish."
            )
        return self.cleaned_data
