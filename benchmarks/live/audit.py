"""After a run: is everything that was acknowledged in a record, and is every record sound?"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from django.db.models import Count, Exists, F, OuterRef, Sum
from django.utils import timezone

from benchmarks.live.player import Log, Slot
from games.archive.models import FinishedSeat
from games.auction import lots
from games.auction.models import Hand, Lot
from games.dealer.models import Release
from games.polyzoa import records
from games.polyzoa.models import Clearing, Table
from games.rooms import lifecycle
from games.rooms.clock import advance
from games.rooms.models import Room, Seat, Stage
from games.rules.auction import record as auction_record
from games.rules.books import record as books_record
from games.rules.records import Discrepancy, Record
from games.rules.tickets import record as tickets_record
from leaderboards import ledger
from leaderboards.models import Entry

CHECKS = {"auction": auction_record.check, "books": books_record.check, "tickets": tickets_record.check}


@dataclass
class Findings:
    records: int = 0
    lost: list[str] = field(default_factory=list)
    bad: list[str] = field(default_factory=list)


def wind_up() -> None:
    """Run out whatever is open, so that every move reaches a record, and close the rooms."""
    for code in list(Room.objects.exclude(stage=Stage.ENDED).values_list("code", flat=True)):
        in_play = Room.objects.filter(code=code, stage__in=(Stage.OPEN, Stage.LOCKED))
        while in_play.update(due_at=timezone.now()):
            advance(code)
        lifecycle.close(code)


def audit(log: Log) -> Findings:
    findings, recorded = Findings(), {}
    for record, moves in _games():
        findings.records += 1
        recorded.update(moves)
        try:
            list(CHECKS[record["game"]](record))
        except Discrepancy as discrepancy:
            findings.bad.append(f"{record['id']}: {discrepancy}")
    findings.lost = [
        f"{slot}: acknowledged {log.allowed[slot]}, recorded {recorded.get(slot)}"
        for slot in log.acknowledged
        if recorded.get(slot) not in log.allowed[slot]
    ]
    findings.bad += [*_cards_before_clearings(), *_scored_other_than_once(), *map(str, ledger.rebuild())]
    return findings


def _games() -> Iterator[tuple[Record, dict[Slot, object]]]:
    moves: dict[Slot, object]
    for lot in Lot.objects.filter(revealed_at__isnull=False):
        record, lineup = lots.record_of(lot), lots.lineup(lot.pk)
        moves = {
            (lot.room_id, lineup[bid["seat"]], lot.first_phase + index, "bid"): bid["amount"]
            for index, street in enumerate(record["streets"])
            for bid in street
        }
        yield record, moves
    for table in records.ended_tables():
        record, moves = records.record_of(table), {}
        players = dict(table.participants.values_list("seat", "player_id"))
        for index, window in enumerate(record["windows"]):
            # A window and its review are a phase each.
            phase = 2 * index + 1
            for order in window.get("orders", ()):
                slot = (table.room_id, players[order["seat"]], phase, (order["book"], order["side"]))
                moves[slot] = (order["price"], order["quantity"])
            for ticket in window.get("tickets", ()):
                moves[table.room_id, players[ticket["seat"]], phase, ticket["question"]] = (
                    ticket["side"],
                    ticket["stake"],
                )
        yield record, moves


def _cards_before_clearings() -> Iterator[str]:
    cleared = dict(Clearing.objects.values_list("pk", "cleared_at"))
    for key, released_at in Release.objects.values_list("pk", "released_at"):
        if key not in cleared or released_at < cleared[key]:
            yield f"The card of {key} came before its clearing."
    for table in Table.objects.annotate(clearings=Count("windows__clearing")):
        if table.clearings < len(table.cards) - (table.phase == Table.Phase.FINISHED):
            yield f"{table} shows a card that has no clearing."


def _scored_other_than_once() -> Iterator[str]:
    absent = FinishedSeat.objects.filter(game=OuterRef("lot"), player=OuterRef("player"), took_part=False)
    hands = Hand.objects.filter(~Exists(absent), lot__revealed_at__isnull=False).exclude(lot__pool="")
    if Counter(hands.values_list("lot_id", "player_id")) != Counter(
        Entry.objects.values_list("lot_id", "player_id")
    ):
        yield "The ledger doesn't hold exactly one entry for each hand that counts."
    won = Lot.objects.filter(winner__isnull=False).values_list("room_id", "winner_id").annotate(Sum("profit"))
    totals = Seat.objects.filter(wins__gt=0).values_list("room_id", "player_id", F("total"))
    if set(won) != set(totals):
        yield "The rooms' totals differ from their lots' profits."
