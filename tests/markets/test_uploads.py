import csv
from io import BytesIO

import pytest
from django.contrib.auth.models import Permission
from django.core.files.uploadedfile import SimpleUploadedFile

from accounts.models import User
from games.files.problems import BadFile
from games.markets.catalogue import ENOUGH, shelves
from games.markets.importing import preview, store
from games.markets.reading.files import read_file
from tests.support.workbooks import workbook

HEADER = "question,category,yes_price,earlier_yes_price,as_of"
UPLOAD = "/admin/markets/market/upload/"
pytestmark = pytest.mark.django_db


def markets(numbers, category="Chess"):
    return "\n".join([HEADER, *(f"Will {n} win?,{category},0.65,0.4,2026-04-01" for n in numbers)])


def read(text):
    return read_file("m.csv", BytesIO(text.encode()))


def test_a_workbook_gives_what_its_csv_does():
    rows = [["Our markets"], HEADER.split(","), ["Will 1 win?", "Chess", 0.65, 0.4, 46113]]
    content = workbook({"Chess": rows, "Notes": [["x"]]}, {"C3": "0%", "E3": "d/m/yyyy"})
    batch = read_file("m.xlsx", BytesIO(content))
    assert batch.news == read(markets([1])).news
    assert "only “Chess” was read" in preview(batch).notes[0]


def test_an_import_warns_until_a_new_category_can_be_dealt():
    too_few = read(markets(range(ENOUGH - 1)))
    warning = "A new category is not dealt until 14 of its markets are in play: “Chess” has 13."
    assert preview(too_few).notes == store(too_few).notes == [warning]
    assert "“Chess” has 13" in preview(read(markets([0]).replace("0.65", "0.7"))).notes[0]
    for run in preview, store:
        assert run(read(markets([ENOUGH]))).notes == []
    assert "Chess" in [shelf.category for shelf in shelves()]


def test_the_admin_shows_the_warning_before_and_after_the_import(admin_client):
    file = SimpleUploadedFile("m.xlsx", workbook({"One": list(csv.reader(markets([1]).splitlines()))}))
    page = admin_client.post(UPLOAD, {"file": file})
    assert "“Chess” has 1." in page.text
    assert (
        "“Chess” has 1."
        in admin_client.post(UPLOAD, {"token": page.context["upload"].token}, follow=True).text
    )


@pytest.mark.parametrize(
    ("allowed", "status"), [(["add_market"], 403), (["add_market", "change_market"], 200)]
)
def test_an_upload_is_offered_only_to_staff_who_may_do_it(client, allowed, status):
    user = User.objects.create_user("Ana", is_staff=True)
    user.user_permissions.set(Permission.objects.filter(codename__in=allowed))
    client.force_login(user)
    assert client.get(UPLOAD).status_code == status
    assert (UPLOAD in client.get("/admin/").text) == (status == 200)


@pytest.mark.parametrize(
    "cell", ["a" + "\u0301" * 40_000 + "\u0316" * 40_000, "\u0301\uff9e" * 40_000, "ﷺ" * 30], ids=len
)
def test_a_cell_that_is_slow_to_normalise_or_grows_by_it_is_refused(cell):
    with pytest.raises(BadFile, match=r"row 2: .*(too many accents|longer than)"):
        read(markets([1], category=cell))
