"""After a run: is everything that was acknowledged in a record, and is every record sound?"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from uuid import UUID

from django.db.models import F, Sum

from benchmarks.live.harness import InBatches, one_by_one
from benchmarks.live.player import Log, Slot
from games.archive.models import FinishedGame, FinishedSeat
from games.auction.models import Lot
from games.dealer.keys import window_key
from games.dealer.models import Release
from games.polyzoa import records
from games.polyzoa.models import Clearing, Table
from games.rooms.models import Seat
from games.rules.auction import record as auction_record
from games.rules.books import record as books_record
from games.rules.records import Discrepancy
from games.rules.tickets import record as tickets_record
from leaderboards import ledger
from leaderboards.models import Entry

CHECKS = {"auction": auction_record.check, "books": books_record.check, "tickets": tickets_record.check}


@dataclass
class Findings:
    records: int = 0
    lost: list[str] = field(default_factory=list)
    bad: list[str] = field(default_factory=list)


def audit(log: Log, in_batches: InBatches = one_by_one) -> Findings:
    games = list(FinishedGame.objects.values_list("pk", flat=True))
    findings, recorded = Findings(records=len(games)), {}
    for moves, discrepancies in in_batches(_read_records, games):
        recorded.update(moves)
        findings.bad += discrepancies
    lots = Lot.objects.filter(revealed_at__isnull=False).values_list("pk", flat=True)
    if {*lots, *records.ended_tables().values_list("pk", flat=True)} != set(games):
        findings.bad.append("The archive doesn't hold exactly the games that ended.")
    findings.lost = [
        f"{slot}: acknowledged {list(log.allowed[slot])}, recorded {recorded.get(slot)}"
        for slot in log.acknowledged
        if recorded.get(slot) not in log.allowed[slot]
    ]
    findings.bad += [*_cards_before_clearings(), *_scored_other_than_once(), *map(str, ledger.rebuild())]
    return findings


def _read_records(ids: list[UUID]) -> tuple[dict[Slot, object], list[str]]:
    """The moves that these games' records hold, and what is wrong with the records."""
    moves: dict[Slot, object] = {}
    discrepancies = []
    first_phases = dict(Lot.objects.filter(pk__in=ids).values_list("pk", "first_phase"))
    for game in FinishedGame.objects.filter(pk__in=ids).with_players():
        moves.update(_moves(game, first_phases.get(game.pk, 1)))
        try:
            list(CHECKS[game.game](game.record))
        except Discrepancy as discrepancy:
            discrepancies.append(f"{game.pk}: {discrepancy}")
    return moves, discrepancies


def _moves(game: FinishedGame, first_phase: int) -> Iterator[tuple[Slot, object]]:
    def slot(move: dict[str, int], phase: int, what: object) -> Slot:
        return game.room_id, game.players[move["seat"]].pk, first_phase + phase, what

    for index, street in enumerate(game.record.get("streets", ())):
        for bid in street:
            yield slot(bid, index, "bid"), bid["amount"]
    # A window and its review are a phase each.
    for index, window in enumerate(game.record.get("windows", ())):
        for order in window.get("orders", ()):
            yield slot(order, 2 * index, (order["book"], order["side"])), (order["price"], order["quantity"])
        for ticket in window.get("tickets", ()):
            yield slot(ticket, 2 * index, ticket["question"]), (ticket["side"], ticket["stake"])


def _cards_before_clearings() -> Iterator[str]:
    cleared = dict(Clearing.objects.values_list("pk", "cleared_at"))
    for key, released_at in Release.objects.values_list("pk", "released_at"):
        if key not in cleared or released_at < cleared[key]:
            yield f"The card of {key} came before its clearing."
    for pk, cards, phase in Table.objects.values_list("pk", "cards", "phase"):
        # A finished table's last card is turned with no window.
        windows = len(cards) - (phase == Table.Phase.FINISHED)
        if any(window_key(pk, window + 1) not in cleared for window in range(windows)):
            yield f"Table {pk} shows a card that has no clearing."


def _scored_other_than_once() -> Iterator[str]:
    hands = FinishedSeat.objects.filter(took_part=True, game__in=Lot.objects.exclude(pool="").values("pk"))
    if Counter(hands.values_list("game_id", "player_id")) != Counter(
        Entry.objects.values_list("lot_id", "player_id")
    ):
        yield "The ledger doesn't hold exactly one entry for each hand that counts."
    won = Lot.objects.filter(winner__isnull=False).values_list("room_id", "winner_id").annotate(Sum("profit"))
    totals = Seat.objects.filter(wins__gt=0).values_list("room_id", "player_id", F("total"))
    if set(won) != set(totals):
        yield "The rooms' totals differ from their lots' profits."
