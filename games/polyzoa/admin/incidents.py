from typing import Any, cast

from django import forms
from django.contrib import admin
from django.db import transaction
from django.db.models import F, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from accounts.fields import TextField
from accounts.models import User
from accounts.moderation import ReadOnly
from games.polyzoa.admin.tables import table_context
from games.polyzoa.incidents import close_incident
from games.polyzoa.models import Incident
from games.staff.admin.pages import page, require, viewable
from games.staff.templatetags.desk import chance


class VerdictForm(forms.Form):
    verdict = forms.ChoiceField(
        choices=Incident.Verdict.choices,
        widget=forms.RadioSelect,
        error_messages={"required": "Choose luck or leak."},
    )
    note = TextField(
        max_length=2000,
        widget=forms.Textarea({"rows": 3}),
        error_messages={"required": "Add a note that says how you reached the verdict."},
    )


class StateFilter(admin.SimpleListFilter):
    title = parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("open", "Open"), *Incident.Verdict.choices]

    def queryset(self, request: HttpRequest, incidents: QuerySet[Incident]) -> QuerySet[Incident]:
        if not (state := self.value()):
            return incidents
        return incidents.filter(verdict=state if state in Incident.Verdict.values else "")


@admin.register(Incident)
class IncidentAdmin(ReadOnly, admin.ModelAdmin[Incident]):
    """The facts are read-only. Only the verdict and its note are staff's to write."""

    list_display = ["__str__", "state", "opened_at", "game", "window", "loss", "likelihood"]
    list_filter = [StateFilter, "table__game"]
    list_select_related = ["table"]
    ordering = [F("closed_at").desc(nulls_first=True), "-opened_at"]

    def state(self, incident: Incident) -> str:
        return f"Closed as {incident.verdict}" if incident.verdict else "Open"

    def game(self, incident: Incident) -> str:
        return incident.table.get_game_display()

    @admin.display(description="house's loss", ordering="table_loss")
    def loss(self, incident: Incident) -> str:
        return f"{incident.card_loss if incident.tripped_card_limit else incident.table_loss:,}"

    @admin.display(description="chance on a fair deck", ordering="chance")
    def likelihood(self, incident: Incident) -> str:
        return chance(incident.chance)

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        incident = viewable(self, request, object_id)
        may_close, posted = request.user.has_perm("polyzoa.change_incident"), request.method == "POST"
        require(may_close or not posted)
        form = VerdictForm(request.POST if posted else None)
        if form.is_valid():
            with transaction.atomic():
                close_incident(incident, by=cast(User, request.user), **form.cleaned_data)
                self.log_change(request, incident, f"Closed as {incident.verdict}: {incident.note}")
            self.message_user(request, f"{incident} is closed as {incident.verdict}.")
            return redirect("admin:polyzoa_incident_changelist")
        return page(
            self,
            request,
            "admin/polyzoa/incident/incident.html",
            title=str(incident),
            incident=incident,
            is_suspicious=incident.is_suspicious,
            form=form if may_close else None,
            **table_context(incident.table),
        )
