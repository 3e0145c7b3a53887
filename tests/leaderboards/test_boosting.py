from datetime import timedelta
from importlib import import_module
from itertools import cycle, islice

import pytest
from django.apps import apps
from django.contrib.auth.models import Group
from django.utils import timezone

from leaderboards import boards
from leaderboards.histogram import RATINGS
from leaderboards.models import Rating, Suspicion, held_back
from leaderboards.periods import Period
from leaderboards.ratings.reading import RatingList
from tests.leaderboards.rated import finish, points
from tests.support.play import member

DESK = "/admin/staff/boosting/"
pytestmark = pytest.mark.django_db


def feed(farmer, helpers, lots):
    """The helpers overpay, but by too little for any pair to be flagged."""
    for helper in islice(cycle(helpers), lots):
        finish(helper, farmer, price=395_00)
    points()


def listed():
    page = RatingList("ranked", timezone.now()).page()
    assert page.players == len(page.lines)
    return [(line.rank, line.player) for line in page.lines]


def champions():
    return [
        total.player
        for totals in boards.champions("ranked", [Period.this_month()]).values()
        for total in totals
    ]


def test_a_fed_player_is_neither_listed_nor_crowned_until_one_action_clears_them(
    admin_client, admin_user, client
):
    farmer, helpers = member(), [member(), member()]
    finish(farmer, member())
    feed(farmer, helpers, 19)
    assert champions() == [farmer]
    feed(farmer, helpers, 3)
    Rating.objects.filter(player__in=[farmer, helpers[0]]).update(
        listed_until=timezone.now() + timedelta(days=1)
    )
    RATINGS.recount()
    assert (list(held_back()), champions(), listed()) == ([farmer], [], [(1, helpers[0])])
    assert "Staff will check" in farmer.notices.get().text and not helpers[0].notices.exists()
    assert admin_user.player.notices.get().path == DESK
    client.force_login(farmer.user)
    assert "Not listed until staff" in client.get("/ratings/").text
    clear = f"{DESK}{Suspicion.objects.get().pk}/clear/"
    assert all(
        each in admin_client.get(DESK).text for each in (clear, helpers[1].name, "10 of their 10 lots")
    )

    farmer.user.is_staff = True
    farmer.user.save()
    farmer.user.groups.add(Group.objects.get())
    assert "Only a superuser" in client.post(clear, follow=True).text
    for _ in range(2):
        assert "Nobody looks like boosting" in admin_client.post(clear, follow=True).text
    assert (champions(), listed()) == ([farmer], [(1, farmer), (2, helpers[0])])
    assert "have checked" in farmer.notices.still_true().get().text
    feed(farmer, helpers, 2)
    assert not held_back().exists()
    feed(farmer, [member(), member()], 22)
    assert list(held_back()) == [farmer]


def test_a_ring_from_before_the_upgrade_is_found_and_a_struck_one_earns_no_trust(admin_client):
    farmer, helpers = member(), [member(), member()]
    feed(farmer, helpers, 22)
    Suspicion.objects.all().delete()
    import_module("leaderboards.migrations.0012_weigh_recent_lots").queue_replay(apps, None)
    points()
    strike = f"{DESK}{farmer.pk}-{helpers[0].pk}-{helpers[1].pk}/strike/"
    assert strike in admin_client.get(DESK).text
    assert "Results struck: 44" in admin_client.post(strike, {"reason": "A ring."}, follow=True).text
    admin_client.post(f"{DESK}{Suspicion.objects.get().pk}/clear/")
    assert points(farmer) == [1500] and not held_back().exists()
    feed(farmer, helpers, 22)
    assert list(held_back()) == [farmer]
