"""What the admin's pages share: being read-only, a page that asks why, and a line in the log."""

from collections.abc import Iterable
from typing import Any, cast

from django import forms
from django.contrib.admin import ModelAdmin, helpers
from django.contrib.admin.models import CHANGE, LogEntry
from django.db.models import Model
from django.http import HttpRequest
from django.template.response import TemplateResponse


class ReadOnly:
    """For the admin of anything that staff may only read."""

    def has_add_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False


class ReasonForm(forms.Form):
    reason = forms.CharField(max_length=500, widget=forms.Textarea({"rows": 3, "autofocus": True}))


def given_reason(request: HttpRequest) -> str | None:
    """The reason typed on the page that `ask_why` showed, or None if there is none yet."""
    form = ReasonForm(request.POST)
    return form.cleaned_data["reason"] if form.is_valid() else None


def ask_why(
    admin: ModelAdmin[Any], request: HttpRequest, verb: str, subjects: Iterable[object], effect: str
) -> TemplateResponse:
    """A page that confirms the running admin action, and posts it again with a reason."""
    context = admin.admin_site.each_context(request) | {
        "title": f"{verb}?",
        "verb": verb,
        "effect": effect,
        "subjects": subjects,
        "opts": admin.opts,
        "form": ReasonForm(request.POST if "reason" in request.POST else None),
        "selected": request.POST.getlist(helpers.ACTION_CHECKBOX_NAME),
    }
    return TemplateResponse(request, "accounts/admin_ask_why.html", context)


def log_action(request: HttpRequest, subject: Model, message: str) -> None:
    LogEntry.objects.log_actions(cast(int, request.user.pk), [subject], CHANGE, message)
