"""These walk the admin site itself, so an admin that is added later is held to them too."""

import re
from html import unescape

import pytest
from django.contrib import admin
from django.contrib.auth.models import Permission
from django.urls import reverse

from accounts.admin_site import StaffSite
from games.auction.models import CuratedLot, Lot
from tests.staff.scenes import curators_lot, upload
from tests.staff.test_moderation import LOTS, play
from tests.support.play import member

pytestmark = pytest.mark.django_db
SECRETS = {"password", "digest", "due_at", "secret", "seed", "salt", "entropy", "acted_phase", "positions"}
SECRETS |= {"bids", "orders", "tickets"}


@pytest.fixture
def request_by_superuser(rf, admin_user):
    request = rf.get("/")
    request.user = admin_user
    return request


def admins():
    return [admin.site.get_model_admin(model) for model in admin.site._registry]


def list_of(model_admin):
    return reverse(f"admin:{model_admin.opts.app_label}_{model_admin.opts.model_name}_changelist")


def paths_from(model, depth=3):
    for field in model._meta.get_fields():
        yield field.name
        if field.related_model and depth > 1:
            yield from (f"{field.name}__{rest}" for rest in paths_from(field.related_model, depth - 1))


def test_no_admin_allows_a_lookup_that_it_does_not_offer(request_by_superuser):
    for model_admin in admins():
        filters = [entry[0] if isinstance(entry, tuple) else entry for entry in model_admin.list_filter]
        offered = {getattr(entry, "parameter_name", entry) for entry in filters}
        offered |= {f"{name}__id" for name in offered} | set(getattr(model_admin, "linked_lookups", ()))
        for path in paths_from(model_admin.model):
            refused = ["__gt", "__startswith", "__regex"] + ([] if path in offered else ["", "__exact"])
            for ending in refused:
                lookup = path + ending
                assert not model_admin.lookup_allowed(lookup, "1", request_by_superuser), (
                    model_admin,
                    lookup,
                )


def test_no_admin_filters_searches_sorts_or_dates_by_a_secret(request_by_superuser):
    for model_admin in admins():
        columns = [getattr(model_admin, str(name), name) for name in model_admin.list_display]
        used = [
            *model_admin.allowed_lookups(request_by_superuser),
            *model_admin.get_search_fields(request_by_superuser),
            *(getattr(column, "admin_order_field", column) for column in columns if not callable(column)),
            *(getattr(column, "admin_order_field", "") for column in columns),
            *(model_admin.ordering or ()),
        ]
        words = {word for each in used for word in re.split(r"__|\W", str(each))}
        assert not words & SECRETS, model_admin


def test_every_link_that_a_list_offers_is_allowed(admin_client):
    play(member(), member(), cheap=1)
    for model_admin in admins():
        path = list_of(model_admin)
        links = re.findall(r'href="(\?[^"]+)"', admin_client.get(path).text)
        one_of_each = {re.sub(r"=[^&]*", "", unescape(link)): unescape(link) for link in links}
        for link in one_of_each.values():
            assert admin_client.get(path + link).status_code == 200, path + link


@pytest.mark.parametrize(
    "address",
    [
        "rooms/room/?host__user__password__startswith=m",
        "rooms/room/?state__contains=50",
        "rooms/room/?host__seats__room__due_at__gt=2020-01-01&_facets=True",
        "auction/lot/?true_value__gt=100",
        "auth/group/?user__password__gt=m",
    ],
)
def test_halving_is_refused(admin_client, address):
    assert admin_client.get(f"/admin/{address}").status_code == 400


def test_an_admin_registered_later_gets_the_list_whatever_it_says(request_by_superuser):
    class Careless(admin.ModelAdmin):
        def lookup_allowed(self, lookup, value, request=None):
            return True

    for admin_class in Careless, None:
        site = StaffSite("other")
        site.register(Permission, admin_class)
        assert not site.get_model_admin(Permission).lookup_allowed("name", "a", request_by_superuser)


def test_a_column_that_is_not_sortable_cannot_be_sorted_from_the_address(admin_client, monkeypatch):
    play(member(), member(), cheap=3)
    monkeypatch.setattr(admin.site.get_model_admin(Lot), "sortable_by", [])
    up, down = (list(admin_client.get(LOTS, {"o": o}).context["cl"].result_list) for o in ("1", "-1"))
    assert up == down


def test_sorting_finished_lots_tells_nothing_of_a_curated_one(admin_client):
    upload(admin_client, curators_lot())
    play(member(), member(), cheap=3)
    Lot.objects.filter(number=2).update(curated=CuratedLot.objects.get())

    def orders(value):
        Lot.objects.filter(number=2).update(true_value=value, price=0, profit=value)
        columns = admin_client.get(LOTS).context["cl"].list_display
        sorts = [f"{sign}{columns.index(name)}" for name in ("value", "margin") for sign in ("", "-")]
        return [list(admin_client.get(LOTS, {"o": o}).context["cl"].result_list) for o in sorts]

    assert orders(-(10**9)) == orders(10**9)
