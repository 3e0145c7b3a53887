import copy
import random

import pytest

from games.rules.books import record as books
from games.rules.records import Discrepancy
from games.rules.tickets import record as tickets
from tests.rules.polyzoa.tables import example, example_names

CHECKERS = {"books": books, "tickets": tickets}
JUNK = [None, True, -1, 0, 2.5, 10**30, 10**400, "", "wild", "\ud800", [], [[]], {}, float("nan")]


def paths(value, path=()):
    if path:
        yield path
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from paths(value[key], (*path, key))


def changed(record, path, change):
    record = holder = copy.deepcopy(record)
    for key in path[:-1]:
        holder = holder[key]
    holder[path[-1]] = change(holder[path[-1]]) if callable(change) else change
    return record


def verdict(game, record):
    try:
        list(CHECKERS[game].check(record))
    except Discrepancy as discrepancy:
        return str(discrepancy)
    return "ok"


@pytest.mark.parametrize("name", [*example_names("books"), *example_names("tickets")])
def test_examples_verify_and_are_rebuilt_the_same(name):
    recorded = example(name)
    checker = CHECKERS[recorded["game"]]
    assert verdict(recorded["game"], recorded) == "ok"
    rebuilt = checker.build(checker.restore(recorded), recorded["seats"])
    for record in (recorded, rebuilt):
        record.pop("limits", None)
        for window in record["windows"]:
            for key in window.keys() & {"orders", "tickets", "cash_outs"}:
                window[key].sort(key=lambda entry: sorted(entry.items()))
    assert rebuilt == recorded


def plus_one(number):
    return number + 1


def first_twice(entries):
    return [entries[0], *entries]


@pytest.mark.parametrize(
    ("name", "path", "change", "complaint"),
    [
        ("books-01", ("format",), 2, "format"),
        ("books-01", ("id",), "another", "proof.commitment"),
        ("books-01", ("proof", "entropy", 0), "0" * 32, "proof.seed"),
        ("books-01", ("proof", "fingerprint"), "0" * 64, "proof.fingerprint"),
        ("books-01", ("seats",), ["a"] * 9, "1 to 8 seats"),
        ("books-01", ("seats",), ["a"], "proof.entropy"),
        ("books-01", ("windows",), lambda windows: windows[:-1], "has 18 windows"),
        ("books-01", ("windows",), lambda windows: [*windows, windows[-1]], "at most 18"),
        ("books-01", ("windows", 3, "card"), "purple", "window 4's card"),
        ("books-01", ("result", "stacks", 0), plus_one, "result.stacks"),
        ("books-01", ("result", "places"), [1, 2, 3], "result.places"),
        ("books-01", ("result", "status"), "void", "no breaker tripped"),
        ("books-04", ("result", "status"), "closed", "result.status"),
        ("books-04", ("windows",), lambda windows: [*windows, windows[-1]], "another window follows"),
        ("books-only-wilds-left", ("windows", 0, "prices", "wild"), plus_one, "price for wild"),
        ("books-only-wilds-left", ("windows", 1, "prices"), {"blue": 20}, "price for blue"),
        ("books-only-wilds-left", ("windows", 0, "orders", 0, "filled"), 4, "fill for seat 0"),
        ("books-only-wilds-left", ("windows", 0, "orders", 0, "quantity"), 10**6, "tokens free"),
        ("books-only-wilds-left", ("windows", 0, "orders", 1, "seat"), 0, "your own"),
        ("books-only-wilds-left", ("windows", 0, "orders"), first_twice, "two yes orders"),
        ("tickets-03", ("sage",), 5, "sage"),
        ("tickets-04", ("windows", 0, "board"), first_twice, "more than 4"),
        ("tickets-04", ("windows", 0, "board", 0, "yes"), 1000, "yes line"),
        ("tickets-04", ("windows", 0, "board", 0, "within"), 19, "covers card 19"),
        ("tickets-04", ("windows", 0, "board", 0, "within"), 18, "is certain"),
        ("tickets-04", ("windows", 0, "tickets", 0, "stake"), 200, "A stake is"),
        ("tickets-04", ("windows", 0, "tickets"), first_twice, "two tickets"),
        ("tickets-03", ("windows", 17, "cash_outs", 0, "amount"), plus_one, "amount"),
        ("tickets-03", ("windows", 17, "cash_outs", 0, "window"), 18, "no such ticket"),
        ("tickets-03", ("windows", 17, "cash_outs"), first_twice, "already cashed out"),
    ],
)
def test_spoiled_records_name_their_fault(name, path, change, complaint):
    recorded = example(name)
    assert complaint in verdict(recorded["game"], changed(recorded, path, change))


def test_limits_are_the_records_own():
    recorded = example("books-exactly-at-the-breaker")
    assert "a breaker tripped on card 1" in verdict("books", {**recorded, "limits": [4_999, 10_000]})


def test_a_closed_table_has_the_stacks_after_its_last_card():
    recorded = example("books-exactly-at-the-breaker")
    for count, stack in ((0, 10_000), (1, 15_000), (18, 15_000)):
        result = {"status": "closed", "stacks": [stack], "places": None}
        assert (
            verdict("books", {**recorded, "windows": recorded["windows"][:count], "result": result}) == "ok"
        )


@pytest.mark.parametrize("name", ["books-04", "tickets-04"])
def test_junk_anywhere_gets_a_verdict_and_never_a_traceback(name):
    recorded, rng = example(name), random.Random(0)
    kinds = {tuple(key for key in path if isinstance(key, str)): path for path in paths(recorded)}
    for path in kinds.values():
        verdicts = [verdict(recorded["game"], changed(recorded, path, junk)) for junk in rng.sample(JUNK, 6)]
        assert set(verdicts) != {"ok"}, path
