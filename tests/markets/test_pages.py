import threading

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission
from django.core.files.uploadedfile import SimpleUploadedFile

from games.markets.catalogue import ENOUGH
from games.markets.importing import store
from games.markets.models import FeedRun, Market, PendingUpload, Status, TastelessSubject
from tests.markets.builders import event, market, read, row, sheet

pytestmark = pytest.mark.django_db

MARKETS = "/admin/markets/market/"
UPLOAD = "/admin/markets/market/upload/"
REFRESH = "/admin/markets/feedrun/refresh/"
SUBJECTS = "/admin/markets/tastelesssubject/"


def upload(client, content):
    return client.post(UPLOAD, {"file": SimpleUploadedFile("m.csv", content.encode()), "source": "Almanac"})


def act(client, action):
    selected = list(Market.objects.values_list("pk", flat=True))
    return client.post(MARKETS, {"action": action, "_selected_action": selected})


def log():
    return list(LogEntry.objects.order_by("pk").values_list("change_message", flat=True))


def test_players_see_samples_labelled_on_an_empty_site(client):
    text = client.get("/markets/?category=tech&page=x").text
    assert "<h2>Tech</h2>" in text
    assert text.count(">Sample</span>") == 24


def test_players_see_the_markets_in_play_with_move_source_and_date(client):
    rows = [row(str(key), f"Rain on day {key}?") for key in range(ENOUGH)]
    rows += [row("big", "<b>Hail</b>?", price="0.05", earlier="0.9"), row("still", "Fog?", price="0.40")]
    store(read(sheet(*rows), "Almanac"))
    text = client.get("/markets/?category=World").text
    assert text.index("&lt;b&gt;Hail") < text.index("Rain on day")
    assert all(part in text for part in ["from 90¢ in a week", "−85¢", "+25¢", "Almanac", "30 Apr 2025"])
    assert "Fog?" not in text
    assert ">Sample<" not in text


def test_a_category_that_is_not_in_play_leads_to_the_first(client):
    assert client.get("/markets/?category=Gone").url == "/markets/"


def test_an_upload_is_previewed_then_imported_once_and_logged(admin_client):
    preview = upload(admin_client, sheet(row(question="<i>Rain</i>?")))
    assert "would add 1" in preview.text
    assert "&lt;i&gt;Rain" in preview.text
    assert not Market.objects.exists()
    decision = {"token": preview.context["upload"].token}
    assert "Added 1" in admin_client.post(UPLOAD, decision, follow=True).text
    assert "already used" in admin_client.post(UPLOAD, decision, follow=True).text
    assert Market.objects.get().source == "Almanac"
    assert log() == ["Added 1, updated 0, retired 0, unchanged 0, skipped 0."]
    assert "Import of m.csv" in admin_client.get("/admin/").text


def test_a_replaced_or_discarded_preview_imports_nothing(admin_client):
    first, second = (upload(admin_client, sheet(row(key))).context["upload"].token for key in "12")
    admin_client.post(UPLOAD, {"token": first})
    admin_client.post(UPLOAD, {"token": second, "discard": "1"})
    assert not Market.objects.exists()
    assert not PendingUpload.objects.exists()


def test_a_preview_lists_skipped_rows_and_says_when_no_market_is_left(admin_client):
    page = upload(admin_client, sheet(*(row(key, as_of="2925-01-01") for key in "12"))).text
    assert "m.csv: rows 2, 3" in page
    assert "No market would come from this file" in page


def test_a_bad_upload_names_the_row(admin_client):
    assert "m.csv: row 2: yes_price “x” is not a price" in upload(admin_client, sheet(row(price="x"))).text
    assert not PendingUpload.objects.exists()


def test_staff_retire_restore_and_export_and_each_is_logged(admin_client):
    store(read([event(market("1", question="=1+1"), market("2"))]))
    act(admin_client, "retire")
    assert not Market.objects.playable().exists()
    store(read([event(market("2", closed=True))]))
    act(admin_client, "restore")
    assert dict(Market.objects.values_list("key", "status")) == {"1": "open", "2": "closed"}
    assert '"\'=1+1"' in act(admin_client, "export").text
    assert log() == ["Retired."] * 2 + ["Restored."] * 2 + ["Markets exported: 2."]


def test_staff_search_and_read_markets(admin_client):
    store(read(sheet(row("1"), row("2", "Will it snow?"))))
    [found] = admin_client.get(MARKETS, {"q": "snow", "category": "World"}).context["cl"].result_list
    assert "Will it snow?" in admin_client.get(f"{MARKETS}{found.pk}/change/").text


def test_editing_the_tasteless_list_acts_on_the_catalogue_at_once(admin_client):
    store(read(sheet(row(question="Heavy rainfall?"))))
    admin_client.post(f"{SUBJECTS}add/", {"phrase": " Heavy  RAIN*"})
    assert Market.objects.get().status == Status.TASTELESS
    subject = TastelessSubject.objects.get(phrase="heavy rain*")
    admin_client.post(f"{SUBJECTS}{subject.pk}/delete/", {"post": "yes"})
    assert Market.objects.get().status == Status.OPEN
    assert LogEntry.objects.count() == 2


@pytest.mark.parametrize("phrase", ["*", "r*n", "rain, snow"])
def test_a_phrase_that_would_not_work_as_meant_is_refused(admin_client, phrase):
    assert "phrase" in admin_client.post(f"{SUBJECTS}add/", {"phrase": phrase}).context["adminform"].errors


def test_staff_who_may_only_look_change_nothing(client, django_user_model, gamma):
    user = django_user_model.objects.create_user("reader", is_staff=True)
    user.user_permissions.add(Permission.objects.get(codename="view_market"))
    client.force_login(user)
    store(read(sheet(row())))
    act(client, "retire")
    assert Market.objects.get().status == Status.OPEN
    assert upload(client, sheet(row())).status_code == client.post(REFRESH).status_code == 403


def test_the_refresh_action_respects_the_setting(admin_client, gamma, settings):
    settings.LIVE_MARKETS = False
    assert "nothing was fetched" in admin_client.post(REFRESH, follow=True).text
    assert not FeedRun.objects.exists()


def test_the_refresh_action_starts_no_second_run(admin_client, gamma):
    FeedRun.objects.create()
    assert "already running" in admin_client.post(REFRESH, follow=True).text
    assert FeedRun.objects.count() == 1


@pytest.mark.django_db(transaction=True)
def test_staff_refresh_the_catalogue_and_see_the_outcome(admin_client, gamma):
    gamma.replies.append({"events": [event(market("1"), market("2", outcomePrices=None))]})
    admin_client.post(REFRESH)
    for thread in threading.enumerate():
        if thread.name == "market-feed":
            thread.join()
    assert "<strong>complete</strong>" in admin_client.get(MARKETS).text
    for url in "/admin/markets/feedrun/", f"/admin/markets/feedrun/{FeedRun.objects.get().pk}/change/":
        assert "1 × no prices" in admin_client.get(url).text
    assert log() == ["Started a refresh."]
