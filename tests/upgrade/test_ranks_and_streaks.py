from importlib import import_module

import pytest
from django.apps import apps
from django.utils import timezone

from leaderboards.histogram import PROFITS, RATINGS
from leaderboards.models import Rating
from tests.upgrade import second_release

RELEASE = second_release


def test_the_one_histogram_holds_both_lists():
    assert PROFITS.bands().count() == len(RELEASE.rows("leaderboards.Band")) > 0
    assert PROFITS.recount() == RATINGS.recount() == []


def test_the_migration_counts_listed_ratings():
    """The saved site is too young to have many, so this lists everyone and repeats the step."""
    listed = Rating.objects.update(listed_until=timezone.now())
    RATINGS.bands().delete()
    import_module("leaderboards.migrations.0008_one_histogram").count_ratings(apps, None)
    assert sum(band.players for band in RATINGS.bands()) == listed > 0
    assert RATINGS.recount() == []


@pytest.mark.parametrize("zone", ["UTC", "Pacific/Honolulu", "Pacific/Kiritimati"])
def test_a_streak_and_a_five_in_progress_survive_in_any_zone(client, zone):
    client.force_login(RELEASE.player("dee").user)
    client.cookies["time_zone"] = zone
    front = client.get("/train/").context
    assert (front["streak"], front["daily"].answered) == (2, 2)
