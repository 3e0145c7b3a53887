"""Looks behind the Auction's views, as only a test may."""

from dataclasses import replace

from games.archive.models import FinishedGame
from games.auction.archiving import as_recorded
from games.rooms import snapshots, states
from games.rooms.locking import locked


def record_of(lot):
    return FinishedGame.objects.with_players().get(pk=lot.pk).record


def auction_of(lot):
    """A lot's whole state, whether it is in play or revealed."""
    lot.refresh_from_db()
    return as_recorded(record_of(lot)) if lot.revealed_at else lot_in(lot.room).auction


def lot_in(room):
    return snapshots.load(room.code).current.play.state


def rig(room, change):
    """Replace the lot in play with `change(auction)`, and tell nobody."""
    with locked(room.code) as held:
        play = states.play_in(held)
        states.put(held, replace(play, state=replace(play.state, auction=change(play.state.auction))))
        held.has_news = False


def change_cards(room, indexes):
    def change(auction):
        cards = tuple(
            replace(card, market="Another market?", size=card.size + 10) if index in indexes else card
            for index, card in enumerate(auction.lot.positions)
        )
        assert cards != auction.lot.positions
        return replace(auction, lot=replace(auction.lot, positions=cards))

    rig(room, change)
