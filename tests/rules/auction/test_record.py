import json
from dataclasses import replace
from pathlib import Path

import pytest

from games.rules.auction.record import build, check, restore
from games.rules.records import Discrepancy
from tests.rules.auction.lots import WORTH_300, dealt, played

EXAMPLES = sorted(Path(__file__).parents[2].glob("examples/auction-*.json"))
NAMES = ["north", "east", "south"]
LEVEL = {0: 200_00, 1: 200_00}


def with_first_card(**changes):
    return replace(
        WORTH_300, positions=(replace(WORTH_300.positions[0], **changes), *WORTH_300.positions[1:])
    )


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_an_example_checks_and_is_rebuilt_exactly(path):
    record = json.loads(path.read_bytes())
    assert len(list(check(record))) == 3 + len(record["streets"])
    assert build(restore(record), record["seats"]) == record


def test_a_cards_source_survives_the_record():
    auction = played({0: 1}, lot=with_first_card(source="Polymarket", as_of="2026-05-01"))
    assert restore(build(auction, NAMES)) == auction


def test_an_open_lot_has_no_record():
    with pytest.raises(ValueError, match="bidding is over"):
        build(dealt(), NAMES)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda record: record["positions"][6].update(size=1), "proof.fingerprint"),
        (lambda record: record["positions"].reverse(), "proof.fingerprint"),
        (lambda record: record["proof"].update(salt="00"), "proof.fingerprint"),
        (lambda record: record.update(id="another"), "proof.fingerprint"),
        (lambda record: record["positions"].pop(), "7 positions, not 6"),
        (lambda record: record["positions"][0].update(side="MAYBE"), "positions.0.side"),
        (lambda record: record.update(seats=["north"]), "2 to 4 seats"),
        (lambda record: record.update(seats=NAMES * 2), "2 to 4 seats"),
        (lambda record: record.update(range=[100_00, 299_99]), "doesn't hold the true value"),
        (lambda record: record["streets"].pop(), "street 3 is missing"),
        (lambda record: record["streets"].append([]), "another street follows"),
        (lambda record: record["streets"][0].pop(), "ended on street 1"),
        (lambda record: record["streets"][2].reverse(), "result.winner"),
        (lambda record: record["streets"][0].append({"seat": 0, "amount": 1}), "two bids from seat 0"),
        (lambda record: record["streets"][0].append({"seat": 3, "amount": 1}), "street 1, seat 3"),
        (lambda record: record["streets"][0].append({"seat": 2, "amount": -1}), "negative"),
        (lambda record: record["streets"][0][0].update(amount=200.5), "streets.0.0.amount"),
        (lambda record: record["result"].update(profit=1), "result.profit"),
        (lambda record: record["result"].update(true_value=1), "result.true_value"),
        (lambda record: record["result"].update(street=2), "result.street"),
        (lambda record: record["result"].update(winner=False), "result.winner"),
        (lambda record: record.pop("proof"), "proof"),
    ],
)
def test_a_spoiled_record_names_its_fault(spoil, message):
    record = build(played(LEVEL, LEVEL, LEVEL), NAMES)
    spoil(record)
    with pytest.raises(Discrepancy, match=message):
        list(check(record))


@pytest.mark.parametrize("changes", [{"entry": 0}, {"current": 100}, {"size": 0}, {"size": 10**30}])
def test_an_impossible_card_fails_even_under_a_true_fingerprint(changes):
    with pytest.raises(Discrepancy, match=r"positions\.0"):
        list(check(build(played({}, {}, {}, lot=with_first_card(**changes)), NAMES)))
