"""Gives each room with a table in play its state.

A state holds much that follows from the rows by the rules, such as a ticket's hits, so this uses the rules.
"""

import json
from dataclasses import replace
from typing import Any

from django.db import migrations, transaction
from pydantic_core import to_jsonable_python

from games.rules.books.orders import Order
from games.rules.books.play import Books
from games.rules.books.record import restore_clearing
from games.rules.polyzoa.breakers import Limits
from games.rules.polyzoa.proof import Proof
from games.rules.polyzoa.table import Table
from games.rules.tickets import play
from games.rules.tickets.play import Hand, Tickets
from games.rules.tickets.record import restore_board, restore_rounds, restore_ticket

BATCH = 500
IN_PLAY = ("window", "locked", "review")


def store_states(apps: Any, schema_editor: object) -> None:
    """Each table commits by itself, so a run that is interrupted carries on where it stopped."""
    live = apps.get_model("polyzoa", "Table").objects.filter(phase__in=IN_PLAY).order_by("pk")
    while rows := list(live.select_related("room")[:BATCH]):
        for row in rows:
            with transaction.atomic():
                row.room.state = json.dumps(_play_of(row))
                row.room.save(update_fields=["state"])
                row.phase = "playing"
                row.save(update_fields=["phase"])


def _play_of(row: Any) -> dict[str, Any]:
    entropy = dict(row.participants.order_by("seat").values_list("player", "entropy"))
    lineup = list(entropy)
    table = Table(
        id=str(row.pk),
        proof=Proof(row.commitment, tuple(entropy.values()), row.fingerprint),
        limits=Limits(row.card_limit, row.table_limit),
        sage=row.sage,
        history=tuple(map(tuple, row.history)),
        cards=tuple(row.cards),
        phase=row.phase,
    )
    windows = list(row.windows.select_related("clearing").order_by("number"))
    bots = row.room.seats.filter(player__in=lineup).exclude(strategy="")
    return {
        "format": 1,
        "state": to_jsonable_python((_books if row.game == "books" else _tickets)(table, windows)),
        "lineup": lineup,
        "bots": {lineup.index(seat.player_id): seat.strategy for seat in bots},
    }


def _books(table: Table, windows: list[Any]) -> Books:
    is_open = table.phase == "window"
    rows = windows[-1].orders.order_by("pk").values_list("seat", "book", "side", "price", "quantity")
    orders = [Order(*row) for row in rows] if is_open else []
    cleared = windows[:-1] if is_open else windows
    return Books(
        table,
        tuple(tuple(order for order in orders if order.seat == seat) for seat in range(table.seats)),
        tuple(
            restore_clearing(each.clearing.record, table.cards[: each.number - 1]) for each in cleared[-1:]
        ),
    )


def _tickets(table: Table, windows: list[Any]) -> Tickets:
    turned, board = len(table.cards), restore_board(windows[-1].board)
    settled = [
        {**each.clearing.record, "card": card} for each, card in zip(windows, table.cards, strict=False)
    ]
    rounds, hands = restore_rounds(settled, table.seats)
    since_last_card = windows[-1].tickets.model.objects.filter(window__in=windows).order_by("question")
    bought = [
        restore_ticket(board, row.seat, turned + 1, row.question, row.side, row.stake)
        for row in since_last_card.filter(window__number__gt=turned)
    ]
    sold = {
        (row.seat, row.window.number, row.question): row.stake + row.gain
        for row in since_last_card.filter(ended_in__gt=turned)
    }

    def hand_now(seat: int, hand: Hand) -> Hand:
        amounts = [(each, sold.get((seat, each.window, each.question))) for each in hand.riding]
        return Hand(
            standing=tuple(each for each in bought if each.seat == seat),
            riding=tuple(each for each, amount in amounts if amount is None),
            cashed=tuple(each.cashed_for(amount) for each, amount in amounts if amount is not None),
        )

    tickets = Tickets(table, board, tuple(hand_now(*each) for each in enumerate(hands)), rounds[-1:])
    if table.phase != "locked":
        return tickets
    return play.lock(replace(tickets, table=replace(table, phase="window"), rounds=()))


class Migration(migrations.Migration):
    atomic = False

    dependencies = [("polyzoa", "0003_seats_that_never_moved"), ("rooms", "0011_state_and_moves")]

    operations = [migrations.RunPython(store_states)]
