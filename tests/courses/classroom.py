"""Runs a course through its own pages, as its teacher and students would."""

import csv
import io
import zlib
from datetime import timedelta

from asgiref.sync import async_to_sync
from django.test import Client
from django.utils import timezone

from games.courses import teaching
from games.groups import rounds
from games.rooms.models import Room, Stage
from tests.support.follow_ups import drain
from tests.support.play import bid, fresh, member, run_out, seen_by, send

PASSWORD = "a long way to the river"


def logged_in(player):
    client = Client()
    client.force_login(player.user)
    return client


def log_in(device, account, **answer):
    account.user.set_password(PASSWORD)
    account.user.save()
    assert device.post("/accounts/login/", {"login": account.name, "password": PASSWORD, **answer}).url


@async_to_sync
async def body(response):
    return b"".join([piece async for piece in response]) if response.streaming else response.content


class Classroom:
    def __init__(self, names=(), time_zone="UTC"):
        self.teacher = member()
        self.desk = logged_in(self.teacher)
        self.course = teaching.create_course(self.teacher, "Game Theory", time_zone)
        self.url = self.course.get_absolute_url()
        self.students = [
            self.course.students.create(name=name, school_id=f"S{1000 + number}")
            for number, name in enumerate(names)
        ]

    def get(self, path="", **query):
        """A teacher's page, once the queue has marked every game."""
        drain("marks")
        return self.desk.get(self.url + path, query)

    def post(self, path, **form):
        return self.desk.post(self.url + path, form)

    def add_list(self, **form):
        checked = self.post("roster/add/", **form)
        assert "problems" not in checked.context, checked.context["problems"]
        return self.post("roster/add/", checked=checked.context["checked"])

    def phone_of(self, student, nickname=""):
        """A new device, signed in by the student's personal link."""
        student.refresh_from_db()
        phone = Client()
        assert phone.post(student.personal_path, {"nickname": nickname}).url == self.url
        student.refresh_from_db()
        return phone

    def set_homework(self, title="Week 1", game="auction", count=2, due_in=timedelta(days=1), **fields):
        fields.setdefault("bots", ["steady"] if game == "auction" else [])
        return self.course.assignments.create(
            title=title, game=game, count=count, due_at=timezone.now() + due_in, **fields
        )

    def start(self, phone, assignment):
        response = phone.post(f"{self.url}homework/{assignment.pk}/play/")
        return Room.objects.filter(pk=response.url.split("/")[-2], sitting__isnull=False).first()

    def open_lesson(self, title="Lesson", plan="", section=""):
        self.post("lessons/new/", title=title, plan=plan, section=section, starts_at="2030-01-07T10:00")
        lesson = self.course.lessons.get(title=title)
        self.post(f"lessons/{lesson.pk}/open/")
        lesson.refresh_from_db()
        return lesson

    def join(self, phone, lesson):
        return phone.post(f"{self.url}lessons/{lesson.pk}/join/")

    def rows(self, path="gradebook.csv", **query):
        """A download, read as Chromium reads it: of several gzip streams, it keeps only the first."""
        drain("marks")
        response = self.desk.get(self.url + path, query, headers={"Accept-Encoding": "gzip"})
        content = body(response)
        if response.get("Content-Encoding") == "gzip":
            content = zlib.decompressobj(zlib.MAX_WBITS | 16).decompress(content)
        return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))

    def marks(self, student):
        return next(row for row in self.rows() if row["Roster number"] == str(student.pk))


def move(room, player):
    """A bid that differs from one player and lot to the next."""
    if room.game == "auction":
        low = seen_by(room, player).table.low
        if room.options.get("estimates"):
            send(room, player, type="typed_estimate", text=str(low // 100 + player.pk % 50))
        bid(room, player, low * (8 + player.pk % 9) // 10)


def play_lots(room, player, count):
    """Play on to the reveal of so many more lots."""
    for _ in range(count):
        room = fresh(room)
        if room.stage == Stage.REVIEW:
            send(room, player, type="ready")
        while (room := fresh(room)).stage == Stage.OPEN:
            move(room, player)
            send(room, player, type="ready")
    return fresh(room)


def play_round(lesson, **setup):
    rounds.start_round(lesson.group, **{"game": "auction", "table_size": 4, "lots": 1} | setup)
    while rooms := rounds.live_rooms(lesson.group):
        for room in rooms:
            if room.stage == Stage.OPEN:
                for seat in room.seated():
                    if not seat.strategy:
                        move(room, seat.player)
            run_out(room)


def said(response):
    """The messages that a request left for the next page."""
    return " ".join(map(str, response.wsgi_request._messages))
