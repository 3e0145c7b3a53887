from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from games.markets.models import TastelessSubject
from games.markets.taste import rescreen


class SubjectForm(forms.ModelForm[TastelessSubject]):
    def clean_phrase(self) -> str:
        phrase: str = self.fields["phrase"].clean(self.cleaned_data["phrase"].lower())
        if not any(character.isalnum() for character in phrase):
            raise forms.ValidationError("Type at least one word.")
        if "*" in phrase[:-1]:
            raise forms.ValidationError("A * can only come at the end.")
        if "," in phrase or ";" in phrase:
            raise forms.ValidationError("Add one word or phrase at a time.")
        return phrase


@admin.register(TastelessSubject)
class TastelessSubjectAdmin(admin.ModelAdmin[TastelessSubject]):
    form = SubjectForm
    search_fields = ["phrase"]

    def save_model(self, request: HttpRequest, obj: TastelessSubject, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        self._rescreen(request)

    def delete_model(self, request: HttpRequest, obj: TastelessSubject) -> None:
        super().delete_model(request, obj)
        self._rescreen(request)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[TastelessSubject]) -> None:
        super().delete_queryset(request, queryset)
        self._rescreen(request)

    def _rescreen(self, request: HttpRequest) -> None:
        out, back = rescreen()
        self.message_user(request, f"Markets taken out of play: {out}. Put back: {back}.")
