"""Uploading a file of markets: first a preview, then the import."""

from io import BytesIO
from typing import Any
from uuid import uuid4

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.fields import TextField
from games.files.problems import BadFile
from games.markets.admin.log import log_action, staff_id
from games.markets.importing import preview, store
from games.markets.models import LABEL_LENGTH, UNNAMED_SOURCE, Market, PendingUpload
from games.markets.reading.batch import MOST_MARKETS
from games.markets.reading.files import MOST_BYTES, MOST_MEGABYTES, read_file
from games.markets.reading.market_csv import LAYOUT

PREVIEW_ROWS = 50


class UploadForm(forms.Form):
    file = forms.FileField(
        max_length=255,
        help_text=f"CSV, .xlsx or Polymarket JSON, up to {MOST_MEGABYTES} MB and {MOST_MARKETS:,} markets.",
    )
    source = TextField(
        max_length=LABEL_LENGTH,
        required=False,
        help_text=f"Shown on the cards of rows that name no source. “{UNNAMED_SOURCE}” if left empty.",
    )


class DecisionForm(forms.Form):
    token = forms.UUIDField()


def upload_view(request: HttpRequest) -> HttpResponse:
    if not request.user.has_perms(["markets.add_market", "markets.change_market"]):
        raise PermissionDenied
    if "token" in request.POST:
        return _decide(request)
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if form.is_valid():
        try:
            return _preview(request, form)
        except BadFile as error:
            form.add_error("file", forms.ValidationError(list(error.problems)))
    columns = {"required": LAYOUT.required, "optional": LAYOUT.optional}
    return _page(request, "upload", "Upload markets", form=form, **columns)


def _preview(request: HttpRequest, form: UploadForm) -> HttpResponse:
    file, source = form.cleaned_data["file"], form.cleaned_data["source"]
    content = file.read(MOST_BYTES + 1)
    report = preview(read_file(file.name, BytesIO(content), source))
    upload, _ = PendingUpload.objects.update_or_create(
        user_id=staff_id(request),
        defaults={"token": uuid4(), "name": file.name, "source": source, "content": content},
    )
    groups = {"To add": report.added, "To update": report.updated, "To retire": report.retired}
    changes = [(title, len(markets), markets[:PREVIEW_ROWS]) for title, markets in groups.items() if markets]
    return _page(request, "preview", f"Preview of {file.name}", upload=upload, report=report, changes=changes)


def _decide(request: HttpRequest) -> HttpResponse:
    form = DecisionForm(request.POST)
    token = form.cleaned_data["token"] if form.is_valid() else None
    upload = PendingUpload.objects.filter(user_id=staff_id(request), token=token).first() if token else None
    # Of two requests with one token, only the one that deletes the row goes on.
    if upload is None or not PendingUpload.objects.filter(pk=upload.pk, token=upload.token).delete()[0]:
        messages.warning(
            request, "That preview was already used, or replaced by a later one. Nothing changed."
        )
    elif "discard" in request.POST:
        messages.info(request, f"{upload.name} was discarded.")
    else:
        report = store(read_file(upload.name, BytesIO(upload.content), upload.source))
        log_action(request, Market, f"Import of {upload.name}", report.summary)
        messages.success(request, f"{upload.name}: {report.summary}")
        for warning in report.warnings:
            messages.warning(request, warning)
    return redirect("admin:markets_market_changelist")


def _page(request: HttpRequest, template: str, title: str, **context: Any) -> HttpResponse:
    context |= admin.site.each_context(request) | {"title": title, "opts": Market._meta}
    return render(request, f"admin/markets/market/{template}.html", context)
