import pytest
from django.db import IntegrityError, connection, transaction

from games.archive.models import FinishedGame, FollowUp
from games.coach.auction_review import review
from leaderboards import ledger
from leaderboards.models import PUBLIC_POOLS, Entry, Rating
from tests.support.follow_ups import drain
from tests.support.lots import auction_of
from tests.upgrade import release


def test_the_history_gives_the_first_ratings_by_itself():
    drain("rating", "rating replay")
    public = FinishedGame.objects.filter(pool__in=PUBLIC_POOLS)
    assert set(Rating.objects.values_list("player", "pool")) == set(
        public.values_list("seats__player", "pool")
    )
    assert release.player("ana").rating.lots > 0
    assert not FollowUp.objects.filter(kind="rating").exists()


def test_entries_already_in_the_ledger_stand_and_still_cannot_be_changed():
    assert ledger.rebuild() == []
    assert dict(Entry.objects.values_list("pk", "profit")) == {
        row["id"]: row["profit"] for row in release.rows("leaderboards.Entry")
    }
    with (
        pytest.raises(IntegrityError, match="append-only"),
        transaction.atomic(),
        connection.cursor() as cursor,
    ):
        cursor.execute("UPDATE leaderboards_entry SET profit = 1")


def test_gifts_in_old_lots_are_no_longer_called_skill(client):
    ana = release.player("ana")
    client.force_login(ana.user)
    drain("late grades")
    career = client.get("/me/").context["career"]
    finished = [auction_of(lot) for lot in ana.lots_won.all()]
    reviews = [review(each, each.result.winner) for each in finished]
    assert career.skill == sum(each.skill for each in reviews)
    assert career.gift == sum(each.luck.gift for each in reviews) > 0
