import csv
import io
import re
from datetime import UTC, datetime, timedelta
from zipfile import ZipFile

import pytest
import time_machine
from django.contrib.auth.models import Permission
from django.test import Client
from django.utils import timezone

from accounts.agents import delete_agent, new_agent
from accounts.players import rename
from games.archive.models import FinishedGame
from games.arena import entries, holding, visibility
from games.arena.models import Access, Competition, Status
from games.courses.models import Course
from games.rules.verify import verify
from games.staff.permissions import staff_group
from tests.api.agents import agent
from tests.arena.competitions import announce, begin, finished, play_deal, rooms_of, step
from tests.support.play import member, refused

NOON = datetime(2030, 1, 5, 12, tzinfo=UTC)
FORM = {"title": "Club <b>cup</b>", "game": "books", "access": "open", "deals": 50, "clock_seconds": 3}


def browser(player=None):
    client = Client()
    if player:
        client.force_login(player.user or player.owner)
    return client


def tomorrow(**terms):
    return announce(starts_at=timezone.now() + timedelta(days=1), **terms)


@time_machine.travel(NOON)
def test_a_member_holds_one_at_their_own_local_time_and_only_staff_make_it_recur(db):
    ana = member()
    form = {**FORM, "starts_at": "2030-01-05T09:30", "time_zone": "America/New_York", "repeat_hours": 24}
    assert "login" in browser().post("/competitions/new/", form).url
    page = browser(ana).post("/competitions/new/", form, follow=True).text
    made = Competition.objects.get()
    assert (made.starts_at, made.holder, made.repeat_hours) == (NOON + timedelta(hours=2.5), ana, 0)
    assert "Club &lt;b&gt;cup" in page and "You hold this competition" in page

    ana.user.user_permissions.add(Permission.objects.get(codename="change_competition"))
    browser(ana).post("/competitions/new/", form)
    assert Competition.objects.latest("pk").repeat_hours == 24


@time_machine.travel(NOON)
@pytest.mark.parametrize(
    "bad",
    [
        {"starts_at": "2030-01-05T11:00"},
        {"starts_at": "0001-01-01T00:00", "time_zone": "Australia/Sydney"},
        {"time_zone": "../etc/passwd"},
        {"deals": 1001},
        {"game": "chess"},
        {"clock_seconds": 600},
    ],
)
def test_a_bad_form_comes_back_with_an_error_and_what_was_typed(db, bad):
    answer = browser(member()).post("/competitions/new/", {**FORM, "starts_at": "2030-01-05T13:00", **bad})
    assert "errorlist" in answer.text and "Club &lt;b&gt;cup" in answer.text
    assert not Competition.objects.exists()


def test_an_owner_enters_one_of_their_own_agents_and_may_swap_it_until_the_start(db):
    competition, first, strangers = tomorrow(), agent().player, agent().player
    second, _ = new_agent(first.owner, "Second thoughts")
    url, owner = competition.get_absolute_url(), browser(first)

    def enter(chosen):
        return owner.post(f"{url}enter/", {"agent": chosen.pk}, follow=True).text

    assert "one of your own agents" in enter(strangers)
    assert f"--competition {competition.key}" in enter(first) and "Each owner" not in enter(first)
    assert "Each owner enters one agent" in enter(second)
    owner.post(f"{url}withdraw/")
    enter(second)
    Competition.objects.update(status=Status.RUNNING)
    assert "Entries have closed" in owner.post(f"{url}withdraw/", follow=True).text
    assert [entry.agent for entry in competition.entries.all()] == [second]


def test_a_full_competition_takes_no_more(db, monkeypatch):
    monkeypatch.setattr(entries, "MAX_ENTRIES", 1)
    competition = tomorrow(agents=[agent().player])
    with refused("competition_full"):
        entries.enter(competition, agent().player)


def test_only_the_holder_starts_stops_or_removes_and_a_removed_owner_stays_out(db):
    holder, entered = member(), agent().player
    competition = tomorrow(holder=holder, agents=[entered])
    url, removal = competition.get_absolute_url(), f"remove/{competition.entries.get().pk}/"
    for visitor in (browser(), browser(entered)):
        assert [visitor.post(url + verb).status_code for verb in ("start/", "stop/", removal)] == [403] * 3

    browser(holder).post(f"{url}start/")
    browser(holder).post(url + removal)
    delete_agent(entered)
    with refused("entry_removed"):
        entries.enter(competition, new_agent(entered.owner, "Back again")[0])
    browser(holder).post(f"{url}stop/")
    competition.refresh_from_db()
    assert competition.status == Status.CANCELLED and competition.starts_at <= timezone.now()


def test_the_download_has_the_standings_and_every_record(arena):
    competition, [entered] = finished(deals=2)
    rename(entered, "-2 plus 3")
    url = competition.get_absolute_url()
    assert "Final standings" in browser().get(url).text

    bundle = ZipFile(io.BytesIO(browser().get(f"{url}records.zip").getvalue()))
    sheet, *records = bundle.namelist()
    assert len(records) == 4 and all(verify(bundle.read(name)).ok for name in records)
    rows = list(csv.DictReader(io.StringIO(bundle.read(sheet).decode("utf-8-sig"))))
    assert len(rows) == 5 and "'-2 plus 3" in [row["name"] for row in rows]
    links = re.findall(r'href="(/games/[^"]+)"', browser().get(f"{url}replays/?player={entered.pk}").text)
    assert [browser().get(link).status_code for link in links] == [200, 200]


@pytest.mark.parametrize(("margin", "interval"), [(None, ["", ""]), (250.0, ["9.07", "14.07"])])
def test_the_download_gives_a_lead_in_dollars_as_the_page_does(arena, margin, interval):
    competition, _ = finished(deals=1)
    competition.refresh_from_db()
    competition.standings[0] |= {"score": 1157.33, "margin": margin}
    competition.save()
    url = competition.get_absolute_url()
    assert "+$11.57" in browser().get(url).text

    bundle = ZipFile(io.BytesIO(browser().get(f"{url}records.zip").getvalue()))
    first = next(csv.DictReader(io.StringIO(bundle.read("standings.csv").decode("utf-8-sig"))))
    assert [first["score"], first["low"], first["high"]] == ["11.57", *interval]


def test_one_by_invitation_is_unlisted_and_its_games_are_for_those_who_took_part(arena):
    holder = member()
    competition, [entered] = finished(access=Access.INVITATION, holder=holder)
    url = competition.get_absolute_url()
    for player, takes_part in ((None, False), (member(), False), (holder, True), (entered, True)):
        visitor = browser(player)
        assert visitor.get(url).status_code == 200
        assert (url in visitor.get("/competitions/").text) == takes_part
        assert (visitor.get(f"{url}records.zip").status_code == 200) == takes_part
        opened = {visitor.get(game.get_absolute_url()).status_code for game in FinishedGame.objects.all()}
        assert opened == {200 if takes_part else 404}


def test_the_page_is_redrawn_only_on_a_change_and_leads_to_tables_that_may_be_watched(arena):
    competition, agents = begin(deals=3, count=2)
    url, visitor = competition.get_absolute_url(), browser()
    page = visitor.get(url).text
    poll = re.search(r'hx-get="([^"]+)"', page)[1].replace("&amp;", "&")
    assert visitor.get(poll).status_code == 204 and "Watch table" not in page

    first_deal = rooms_of(competition)
    play_deal(competition, agents)
    assert "Standings after 1 deal" in visitor.get(poll).text and "Watch table 2" in visitor.get(poll).text
    assert visitor.get(f"{url}tables/2/").url == first_deal[1].finished_games.get().get_absolute_url()
    assert visitor.get(rooms_of(competition)[1].get_absolute_url()).status_code == 404
    holding.stop(competition, "")
    assert visitor.get(poll).headers["HX-Refresh"] == "true"


@time_machine.travel(NOON)
def test_a_teacher_holds_one_that_only_the_course_can_see(db):
    teacher, colleague, pupils, outsiders = member(), member(), agent().player, agent().player
    course = Course.objects.create(title="Decisions")
    for each in (teacher, colleague):
        course.teachers.create(player=each)
    course.students.create(name="A student", player=pupils.owner.player)
    assert f"/competitions/new/?course={course.key}" in browser(teacher).get(course.get_absolute_url()).text

    form = {**FORM, "starts_at": "2030-01-05T13:00", "course": course.key}
    url = browser(teacher).post("/competitions/new/", form).url
    competition = course.competitions.get()
    assert url in browser(pupils).get(course.get_absolute_url()).text
    assert [browser(each).get(url).status_code for each in (None, outsiders, pupils)] == [404, 404, 200]
    assert url not in browser(outsiders).get("/competitions/").text
    assert visibility.find(competition.key, pupils.pk) == competition
    with refused("no_such_competition"):
        visibility.find(competition.key, outsiders.pk)
    assert holding.may_manage(competition, colleague)

    course.delete()
    assert browser(outsiders).get(url).status_code == 404
    assert Competition.objects.get().status == Status.CANCELLED


def test_staff_rename_one_and_stop_it_with_a_reason(arena):
    competition, _ = begin()
    staff = member()
    staff.user.is_staff = True
    staff.user.save()
    staff.user.groups.add(staff_group())
    desk = browser(staff)
    inline = {"entries-TOTAL_FORMS": 0, "entries-INITIAL_FORMS": 0}
    desk.post(f"/admin/arena/competition/{competition.pk}/change/", {"title": "Renamed", **inline})
    action = {"action": "stop_competitions", "_selected_action": competition.pk, "reason": "Abuse"}
    desk.post("/admin/arena/competition/", action)
    assert (step(competition).title, competition.status) == ("Renamed", Status.CANCELLED)


def test_deleting_an_account_cancels_what_it_holds_and_withdraws_its_agents(db):
    entered = agent().player
    held, other = tomorrow(holder=entered.owner.player, title="My own name"), tomorrow(agents=[entered])
    entered.owner.delete()
    held.refresh_from_db()
    assert (held.status, held.holder, held.title) == (Status.CANCELLED, None, "A competition")
    assert not other.entries.exists()
