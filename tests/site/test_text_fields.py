"""Every form has the one text field, which checks length first and keeps a line to one line."""

import ast
import re
from importlib import import_module
from pathlib import Path

import pytest
from django import forms
from django.conf import settings
from django.contrib import admin
from django.core.exceptions import ValidationError
from django.test import Client

from accounts.fields import OurTextFields, TextField
from accounts.models import User
from games.arena.forms import CompetitionForm
from tests.courses.classroom import Classroom

PACKAGES = ("accounts", "config", "games", "leaderboards")
ROOT = Path(__file__).parents[2]
SOURCES = {path: path.read_text() for package in PACKAGES for path in (ROOT / package).rglob("*.py")}
# Django derives these from its text field, but they are parsed, and give no text.
NOT_TEXT = (forms.JSONField, forms.UUIDField)
PLAIN_FIELDS = {
    f"forms.{name}"
    for name, kind in vars(forms).items()
    if isinstance(kind, type) and issubclass(kind, forms.CharField) and kind not in NOT_TEXT
}
PILE = "a" + "\u0301" * 40_000 + "\u0316" * 40_000


def others(fields):
    return [
        name
        for name, field in fields.items()
        if isinstance(field, forms.CharField) and not isinstance(field, (TextField, *NOT_TEXT))
    ]


def kinds_of(base):
    return {each for kind in base.__subclasses__() for each in (kind, *kinds_of(kind))}


def test_no_source_makes_one_of_djangos_own_text_fields():
    made = [
        f"{path}:{node.lineno}"
        for path, source in SOURCES.items()
        if "forms." in source
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Call) and ast.unparse(node.func) in PLAIN_FIELDS
    ]
    assert made == []


def test_every_form_of_ours_has_only_our_text_field():
    for path, source in SOURCES.items():
        if re.search(r"^class .*Form", source, re.MULTILINE):
            import_module(".".join(path.relative_to(ROOT).with_suffix("").parts))
    # An admin makes its own form out of the one that it names, and the next test has those.
    in_admins = {each.form for each in map(admin.site.get_model_admin, admin.site._registry)}
    ours = {kind for kind in kinds_of(forms.BaseForm) if kind.__module__.startswith(PACKAGES)} - in_admins
    assert CompetitionForm in ours
    found = {kind: others(kind.base_fields) for kind in ours if not issubclass(kind, OurTextFields)}
    assert {kind: names for kind, names in found.items() if names} == {}


def test_every_admin_form_has_only_our_text_field(rf, admin_user):
    request = rf.get("/")
    request.user = admin_user
    found = {
        model: others(each.get_form(request, admin_user if model is User else None).base_fields)
        for model, each in admin.site._registry.items()
        if each.has_change_permission(request)
    }
    assert {model: names for model, names in found.items() if names} == {}


@pytest.mark.parametrize(
    ("path", "is_logged_in"),
    [
        *((f"/accounts/{page}/", False) for page in ("login", "signup", "password/reset")),
        *((f"/accounts/{page}/", True) for page in ("password/change", "reauthenticate", "email")),
        *(
            (f"/admin/{page}/", True)
            for page in ("password_change", "accounts/user/add", "accounts/user/{}/password")
        ),
    ],
)
def test_a_page_of_djangos_or_allauths_refuses_long_input_in_each_field(
    admin_client, admin_user, path, is_logged_in
):
    client, path = admin_client if is_logged_in else Client(), path.format(admin_user.pk)

    def form_of(page):
        return page.context["adminform"].form if "adminform" in page.context else page.context["form"]

    fields = form_of(client.get(path)).fields
    assert others(fields) == []
    typed = {name: PILE for name, field in fields.items() if isinstance(field, TextField)}
    errors = form_of(client.post(path, typed)).errors
    assert typed
    assert all(errors[name][0].startswith("This can have at most") for name in typed)


def test_all_of_allauths_forms_that_we_name_are_changed_over():
    for path in settings.ACCOUNT_FORMS.values():
        module, _, name = path.rpartition(".")
        assert issubclass(getattr(import_module(module), name), OurTextFields)


@pytest.mark.parametrize(
    ("typed", "options", "kept"),
    [
        (" Spring\r\n\u202ecup\u200f\x00\u2028 2 ", {}, "Spring cup 2"),
        ("e\u200b\u0301" * 12, {}, "é" * 12),
        ("One \r\n\r\n\u202etwo\n", {"widget": forms.Textarea}, "One\n\ntwo"),
        (" e\u0301\u200b ", {"strip": False}, " e\u0301\u200b "),
    ],
)
def test_text_is_cleaned_for_its_kind_of_field(typed, options, kept):
    assert TextField(max_length=12, **options).clean(typed) == kept


@pytest.mark.parametrize("typed", [PILE, "x" * 81, "\u0958" * 80, "a" + "\u0316" * 40], ids=len)
def test_text_that_is_too_long_before_or_after_cleaning_is_refused(typed):
    with pytest.raises(ValidationError, match=r"at most 80|too many accents"):
        TextField(max_length=80).clean(typed)


def test_a_competitions_title_is_one_line():
    assert CompetitionForm.base_fields["title"].clean("Spring\n\u202ecup") == "Spring cup"


@pytest.mark.parametrize("typed", [{"name": PILE}, {"name": "Ida", "school_id": "ﷺ" * 64}], ids=len)
def test_the_join_form_refuses_what_is_or_becomes_too_long(db, client, typed):
    course = Classroom().course
    assert "This can have at most" in client.post(f"/courses/join/{course.join_code}/", typed).text
    assert not course.students.exists()


def test_a_username_that_grows_too_long_is_refused(admin_client):
    typed = {"username": "\u33af" * 100, "usable_password": "false"}
    assert "at most 150 characters" in admin_client.post("/admin/accounts/user/add/", typed).text


def test_search_boxes_and_codes_take_long_input_calmly(admin_client):
    assert "This can have at most 300" in admin_client.get("/admin/accounts/player/", {"q": PILE}).text
    assert admin_client.get("/admin/auction/curatedlot/markets/", {"q": PILE}).json() == {"markets": []}
    for page in (
        admin_client.post("/courses/enter/", {"code": PILE}),
        admin_client.get("/join/", {"code": PILE}),
    ):
        assert page.status_code < 500
        assert len(page.content) < 20_000
