import pytest
from django.db import IntegrityError, transaction
from django.utils import timezone

from games.dealer import dealing
from games.dealer.keys import window_key
from games.dealer.models import Release
from games.polyzoa import flow
from games.polyzoa.models import Clearing, Table
from games.polyzoa.records import record_of
from games.rooms import lifecycle, phases, states
from games.rooms.clock import advance
from games.rooms.game import game_named
from games.rooms.locking import locked
from tests.polyzoa.tables import deck_of, order, table_of
from tests.rules.polyzoa.tables import refused
from tests.support.play import fresh, guest, private_room, run_out, seen_by
from tests.support.records import verified


def crash(*args):
    raise ConnectionError("the process died")


def stuck_after_the_lock(room, monkeypatch):
    """The card is released and settled, and then that step dies before its commit."""
    with monkeypatch.context() as patch:
        patch.setattr(phases, "open_review", crash)
        return run_out(room)


def release_row(clearing, table, window):
    with transaction.atomic():
        Release.objects.create(
            clearing_id=clearing, deal_id=table.pk, window=window, card="wild", released_at=timezone.now()
        )


def test_the_database_takes_a_release_only_against_that_windows_clearing(transactional_db, monkeypatch):
    table = table_of(private_room(guest(), game="books"))
    other = table_of(stuck_after_the_lock(private_room(guest(), game="books"), monkeypatch))
    cleared = window_key(other.pk, 1)
    for forged in ((window_key(table.pk, 1), table, 1), (cleared, table, 1), (cleared, other, 2)):
        with pytest.raises(IntegrityError):
            release_row(*forged)
    release_row(cleared, other, 1)
    with pytest.raises(IntegrityError):
        release_row(cleared, other, 1)


def test_no_card_is_released_in_the_transaction_that_clears(db):
    room = private_room(guest(), game="books")
    with locked(room.code) as held:
        flow.lock_window(game_named("books"), held, states.play_in(held), timezone.now())
        with pytest.raises(dealing.Withheld):
            flow.turn_card(game_named("books"), held, states.play_in(held), timezone.now())
    assert not Release.objects.exists()


def test_a_used_clearing_buys_no_second_card(db):
    table = table_of(run_out(private_room(guest(), game="books")))
    with pytest.raises(IntegrityError), transaction.atomic():
        dealing.release(table.pk, Clearing.objects.get().pk, fresh(table.room).version, timezone.now())


def test_a_deck_is_shuffled_once_and_deals_nothing_after_its_secret_is_out(db, monkeypatch):
    table = table_of(stuck_after_the_lock(private_room(guest(), game="books"), monkeypatch))
    with pytest.raises(dealing.Withheld):
        dealing.shuffle(table.pk, ["f" * 32])
    dealing.reveal(table.pk, timezone.now())
    with pytest.raises(dealing.Withheld):
        dealing.release(table.pk, Clearing.objects.get().pk, fresh(table.room).version, timezone.now())


def test_a_running_tables_row_cannot_hold_the_secret(db):
    private_room(guest(), game="books")
    with pytest.raises(IntegrityError), transaction.atomic():
        Table.objects.update(secret="0" * 64)


def test_a_crash_between_clearing_and_release_recovers_to_the_same_card(transactional_db, monkeypatch):
    ann = guest()
    room = private_room(ann, game="books")
    order(room, ann, "wild", "no", 87, 10)
    card = deck_of(room)[0]
    assert stuck_after_the_lock(room, monkeypatch).stage == "locked"
    stuck = seen_by(room, ann).table
    assert (stuck.cards, stuck.stacks, stuck.reserved) == ((), (10_000,), 870)
    assert (Clearing.objects.count(), Release.objects.count()) == (1, 0)
    with refused("too_late"):
        order(room, ann, "wild", "no", 87, 20)

    for _ in range(2):
        advance(room.code)
    recovered = seen_by(room, ann).table
    assert (recovered.cards, recovered.stacks) == ((card,), (9_130 if card == "wild" else 10_130,))
    assert (fresh(room).stage, Release.objects.get().card) == ("review", card)


def test_closing_after_the_lock_settles_that_window_first(db, monkeypatch):
    ann = guest()
    room = private_room(ann, game="books")
    order(room, ann, "wild", "no", 87, 10)
    lifecycle.close(stuck_after_the_lock(room, monkeypatch).code, by=ann)
    closed = verified(record_of(table_of(room))).table
    assert (closed.phase, len(closed.cards)) == ("closed", 1)
    assert closed.stacks != (10_000,)
