"""Arranges a finished lot's record for the replay and its coach."""

from dataclasses import replace
from typing import Any

from games.auction.archiving import as_recorded
from games.auction.gauges import gauges
from games.auction.screen import lot_context
from games.charts.bars import bar_chart
from games.coach import auction_review
from games.rules.auction.bidding import LAST_STREET, STREET_NAMES
from games.rules.auction.scores import is_contested
from games.rules.auction.view import AuctionView, view
from games.rules.money import dollars
from games.rules.records import Record
from games.study.replay import CoachedReplay, Step, Viewpoint, replays


class AuctionReplay(CoachedReplay):
    stylesheets = ("css/lot.css",)

    def __init__(self, viewpoint: Viewpoint, record: Record) -> None:
        super().__init__(viewpoint)
        self.auction = as_recorded(record)

    def steps(self) -> list[Step]:
        names = [*list(STREET_NAMES.values())[: self.auction.street], "Reveal"]
        return [Step(name.lower(), name) for name in names]

    def scene(self, index: int) -> dict[str, Any]:
        if index == self.auction.street:
            return {"scene": "auction/replay/reveal.html", **self._revealed()}
        return {"scene": "auction/replay/street.html", "places_its_grades": True, **self._street(index + 1)}

    def coach(self, seat: int) -> dict[str, Any]:
        review = self._review(seat)
        luck = [("Rivals’ cards", review.luck.rivals), ("Burn cards", review.luck.burn)]
        if self.auction.street < len(STREET_NAMES):
            luck.append(("Shared cards", review.luck.shared))
        gift = [("A gift", review.luck.gift)] if review.luck.gift else []
        return {
            "scene": "auction/replay/coach.html",
            **self._revealed(),
            "review": review,
            "gauges": gauges(self.auction.lot, review.streets),
            "bars": bar_chart("", [("The price paid", review.skill), *gift, *luck], self.say),
            "is_contested": is_contested(self.auction),
            "unkindest": min(luck, key=lambda part: part[1])[0].lower(),
        }

    def split(self, seat: int) -> tuple[int, int]:
        review = self._review(seat)
        return review.skill, review.luck.total

    def parts(self, seat: int) -> list[tuple[str, int]]:
        review = self._review(seat)
        gift = [("Gift", review.luck.gift)] if review.luck.gift else []
        return [("Skill", review.skill), *gift, ("Luck", review.luck.cards)]

    def say(self, amount: float) -> str:
        return dollars(round(amount), signed=True)

    def _review(self, seat: int) -> auction_review.LotReview:
        return auction_review.review(self.auction, seat, self.viewpoint.assessment(seat))

    def _revealed(self) -> dict[str, Any]:
        return self._drawn(view(self.auction, self.viewpoint.own_seat))

    def _drawn(self, table: AuctionView) -> dict[str, Any]:
        shown = lot_context(table, self.viewpoint.names)
        return {
            "table": table,
            **shown,
            "bidders": list(zip(self.viewpoint.players, shown["bids"], strict=True)),
        }

    def _street(self, street: int) -> dict[str, Any]:
        """The cards as they lay during the street, and the bids that closed it."""
        auction, seat = self.auction, self.viewpoint.seat
        during = view(replace(auction, closed=auction.closed[: street - 1], result=None), seat)
        cards = view(auction, None).cards if seat is None else during.cards
        table = replace(during, cards=cards, streets=auction.closed[:street], seat=self.viewpoint.own_seat)
        context = self._drawn(table)
        if street == auction.street and auction.result:
            winner = auction.result.winner
            context |= {"ended": True, "taker": None if winner is None else self.viewpoint.voice(winner)}
        # A record doesn't say what gap the rules then asked for, only how far apart the bids were.
        top, second, *_ = sorted([0, 0, *(bid.amount for bid in auction.closed[street - 1])], reverse=True)
        if street < LAST_STREET and second:
            context["lead"] = f"{top * 100 // second / 100:,.2f}"
        if (coached := self.viewpoint.coached_seat) is not None:
            context["gauge"] = gauges(auction.lot, self._review(coached).streets)[street - 1]
        return context


replays.register("auction", AuctionReplay)
