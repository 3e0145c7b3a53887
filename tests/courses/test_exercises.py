"""Make a market as homework."""

import re
from statistics import fmean

import pytest
from django.test import Client

from games.courses.models import ExerciseSitting
from games.polyzoa.training.market import ROUNDS
from games.rules.books.house import quotes
from games.training import catalogue
from games.training.models import Run
from tests.courses.classroom import said
from tests.study.games import words

pytestmark = pytest.mark.django_db
FORM = {"title": "Quotes", "count": 2, "due_at": "2020-01-01T12:00"}
HTMX = {"HX-Request": "true"}


@pytest.fixture
def url(classroom):
    classroom.post("homework/new/?kind=market", **FORM)
    return classroom.course.assignments.get().get_absolute_url()


def form_address(page):
    return re.search(r'hx-post="([^"]+)"', page.text)[1]


def play_session(phone, url, miscount=0, cards=ROUNDS):
    page = phone.post(f"{url}play/", follow=True)
    for _ in range(cards):
        state = catalogue.exercises()["market"].load(
            ExerciseSitting.objects.filter(score=None).latest("pk").state
        )
        fair = quotes(state.turned)[state.books[len(state.rounds)]].fair
        for form in {"answer": round(fair) + miscount, "margin": 4}, {}:
            page = phone.post(form_address(page), form, headers=HTMX)
    return page


def test_its_mark_is_the_average_score_times_the_share_done(classroom, url):
    ada = classroom.students[0]
    phone = classroom.phone_of(ada)
    assert "Polyzoa Books: 2 sessions of Make a market" in phone.get(classroom.url).text
    assert "You have done 1 of 2" in words(play_session(phone, url))
    first = ExerciseSitting.objects.get().score
    assert first > 80
    assert float(classroom.marks(ada)["Quotes: mark"]) == first / 2

    assert "Back to the course" in words(play_session(phone, url, miscount=3))
    scores = list(ExerciseSitting.objects.order_by("pk").values_list("score", flat=True))
    assert scores[1] < first
    row = classroom.marks(ada)
    assert float(row["Quotes: mark"]) == float(row["Burncard accuracy"]) == fmean(scores)
    assert "You have finished" in said(phone.post(f"{url}play/"))
    decisions = classroom.rows("decisions.csv")
    assert [(row["game"], row["kind"]) for row in decisions] == [("market", "quote")] * 2 * ROUNDS
    assert "market" in {row["value"] for row in classroom.rows("codebook.csv")}


def test_a_session_waits_on_any_device_and_practice_does_not_touch_it(classroom, url):
    ada = classroom.students[0]
    phone = classroom.phone_of(ada)
    address = form_address(play_session(phone, url, cards=1))
    phone.post("/train/market/", {"variant": "open"})
    phone.post(f"/train/market/{Run.objects.get().pk}/resign/")
    assert Run.objects.get().finished_at
    laptop = classroom.phone_of(ada)
    assert "Carry on" in laptop.get(classroom.url).text
    page = laptop.post(f"{url}play/", follow=True)
    assert form_address(page) == address
    assert "Give up" not in page.text
    classroom.post(f"homework/{classroom.course.assignments.get().pk}/edit/", **FORM | {"count": 9})
    assert classroom.course.assignments.get().count == 2


def test_a_step_counts_once_and_only_for_its_own_student(classroom, url):
    phone, classmate = (classroom.phone_of(student) for student in classroom.students[:2])
    address, quote = form_address(play_session(phone, url, cards=0)), {"answer": 20, "margin": 4}
    refused = phone.post(address, quote | {"margin": 5}, headers=HTMX)
    assert (refused["HX-Retarget"], refused.text) == ("#problem", "Choose one of the margins shown.")
    for visitor in classmate, Client():
        visitor.post(address, quote)
    assert ExerciseSitting.objects.get().steps_taken == 0
    for _ in range(2):
        phone.post(address, quote)
    assert ExerciseSitting.objects.get().steps_taken == 1


def test_the_page_does_not_depend_on_the_cards_to_come(classroom, url):
    phone = classroom.phone_of(classroom.students[0])
    play_session(phone, url, cards=0)

    def stage():
        return re.sub(
            r'name="csrfmiddlewaretoken" value="\w+"', "", phone.get(f"{url}exercise/", headers=HTMX).text
        )

    before, sitting = stage(), ExerciseSitting.objects.get()
    sitting.state["deck"][3:] = sitting.state["deck"][:2:-1]
    sitting.save()
    assert stage() == before


def test_a_merge_keeps_both_entries_sessions(classroom, url):
    kept, other, _ = classroom.students
    for student in kept, other:
        play_session(classroom.phone_of(student), url)
    classroom.post("roster/merge/", keep=kept.pk, other=other.pk)
    assert classroom.marks(kept)["Quotes: completion"] == "100.0"
