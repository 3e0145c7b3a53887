from collections.abc import Sequence
from typing import Any

from games.charts.bars import bar_chart
from games.polyzoa.replay.table import TableReplay
from games.rules.polyzoa.analysis import Split
from games.rules.polyzoa.deck import SIDES
from games.rules.records import Record
from games.rules.tickets import record as records
from games.rules.tickets.breakdown import breakdown, explain
from games.rules.tickets.ticket import Ticket
from games.study.replay import Viewpoint


class TicketsReplay(TableReplay):
    def __init__(self, viewpoint: Viewpoint, record: Record) -> None:
        self.tickets = records.restore(record)
        super().__init__(viewpoint, self.tickets.table)

    def running(self, seat: int) -> Sequence[Split]:
        return breakdown(self.tickets, seat).running

    def window(self, index: int) -> dict[str, Any]:
        round_, seat = self.tickets.rounds[index], self.viewpoint.coached_seat
        board = [
            {
                "question": question,
                "sides": [
                    {
                        "side": side,
                        "odds": explain(question, side, self.table.cards[:index]),
                        "holders": self._owned(
                            [held for held in round_.bought if (held.question, held.side) == (number, side)]
                        ),
                    }
                    for side in SIDES
                ],
            }
            for number, question in enumerate(round_.board)
        ]
        riding = records.riding_after(self.tickets.rounds[: index + 1], self.table.cards)
        graded = () if seat is None else breakdown(self.tickets, seat).tickets
        return {
            "scene": "tickets/replay/window.html",
            "board": board,
            "held": self._owned([*round_.cashed, *round_.decided, *riding]),
            "graded": [each for each in graded if each.ticket.window == round_.window],
        }

    def coach(self, seat: int) -> dict[str, Any]:
        mine, sage = breakdown(self.tickets, seat), self.table.sage
        compared = [seat] if sage is None or sage == seat else [seat, sage]
        parts = [
            (f"{self.viewpoint.voice(each).whose} {name}", amount)
            for each in compared
            for name, amount in zip(("skill", "luck"), self.split(each), strict=True)
        ]
        grades = [each.odds.grade for each in mine.tickets]
        return {
            "scene": "tickets/replay/coach.html",
            **self.verdict(seat),
            "graded": mine.tickets,
            "grades": [(grade, grades.count(grade)) for grade in ("good", "fair", "bad")],
            "cash_outs": [
                {"judged": each, "cost": round(each.value) - each.amount} for each in mine.cash_outs
            ],
            "misses": mine.misses,
            "bars": bar_chart("", parts, self.say),
            "charts": self.luck_charts(*compared),
        }

    def _owned(self, tickets: Sequence[Ticket]) -> list[dict[str, Any]]:
        return [{"player": self.viewpoint.players[ticket.seat], "ticket": ticket} for ticket in tickets]
