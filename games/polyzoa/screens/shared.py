"""The players, the card and the result, which Books and Tickets show alike."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from games.charts.lines import Line, LineChart, line_chart
from games.rooms.rematch import OFFER
from games.rooms.web.labels import initials, labelled
from games.rules.polyzoa.deck import DECK_SIZE
from games.rules.polyzoa.table import ENDINGS, STARTING_STACK, WINDOWS
from games.rules.polyzoa.view import TableView
from games.rules.room import PlayerView, RoomView


@dataclass(frozen=True, slots=True)
class SeatStack:
    """`change` is what the card on show did to the stack, and `gain` what the whole table has."""

    seat: int
    player: PlayerView
    stack: int
    change: int
    gain: int
    place: int | None


def context(room: RoomView[Any], cashed_out: Mapping[int, int]) -> dict[str, Any]:
    """`cashed_out` is what each seat gained by cashing out before the last card, rather than from it."""
    table: TableView | None = room.table
    if table is None:
        return {}
    if table.phase == "waiting":
        return {"my_entropy": "" if table.seat is None else table.proof.entropy[table.seat]}
    standings = [
        _standing(table, seat, player, cashed_out.get(seat, 0)) for seat, player in enumerate(room.players)
    ]
    in_review = table.phase == "review"
    shown = {
        "standings": standings,
        "initials": initials(player.name for player in room.players),
        "mine": None if table.seat is None else standings[table.seat],
        "deck_size": DECK_SIZE,
        "card": table.cards[-1] if in_review else None,
        "earlier_cards": table.cards[:-1] if in_review else table.cards,
        "is_last_window": table.window == WINDOWS,
    }
    if table.phase not in ENDINGS:
        return shown
    return {
        **shown,
        "explanations": [notice for notice in room.notices if notice != OFFER],
        "ranking": sorted(standings, key=lambda standing: -standing.stack),
        "winners": [labelled(standing.player) for standing in standings if standing.place == 1],
        "chart": _stacks_chart(table, standings),
    }


def _standing(table: TableView, seat: int, player: PlayerView, cashed_out: int) -> SeatStack:
    shows_card = table.phase in ("review", "void")
    change = table.history[-1][seat] - table.history[-2][seat] - cashed_out if shows_card else 0
    stack = table.stacks[seat]
    place = table.places[seat] if table.places else None
    return SeatStack(seat, player, stack, change, stack - STARTING_STACK, place)


def _stacks_chart(table: TableView, standings: list[SeatStack]) -> LineChart:
    labels = ["Start", *map(str, range(1, len(table.history)))]
    lines = [
        Line(labelled(standing.player), [stacks[standing.seat] for stacks in table.history], standing.seat)
        for standing in standings
    ]
    return line_chart("Each player's stack after each card", labels, lines, "{:,.0f}".format)
