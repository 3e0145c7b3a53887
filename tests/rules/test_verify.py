import json
from io import StringIO
from pathlib import Path
from random import Random

import pytest
from django.core.management import call_command
from pydantic import ValidationError

from games.rules.records import Discrepancy
from games.rules.verify import CHECKERS, MAX_RECORD_BYTES, verify

FOLDER = Path(__file__).parents[1] / "examples"
GOOD = FOLDER / "auction-01.json"
ODD_VALUES = [None, True, -1, 0, 2.5, 10**30, 10**4299, "", "\ud800", "a\nb", [], [[]], {}, float("nan")]


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.json")), ids=lambda path: path.stem)
def test_every_example_verifies(path):
    report = verify(path.read_bytes())
    assert (report.discrepancy, report.record) == (None, json.loads(path.read_bytes()))
    assert report.passed


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_record_saved_again_with_more_keys_verifies(encoding):
    record = json.loads(GOOD.read_bytes()) | {"note": "café"}
    assert verify(json.dumps(record, indent=2, ensure_ascii=False).replace("\n", "\r\n").encode(encoding)).ok


def test_a_report_keeps_the_checks_passed_before_the_discrepancy():
    record = json.loads(GOOD.read_bytes())
    record["result"]["profit"] += 1
    report = verify(json.dumps(record).encode())
    assert (report.ok, report.record) == (False, None)
    assert report.passed == verify(GOOD.read_bytes()).passed[:-1]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b" \n", "empty"),
        (b'{"format": 1,', "isn't JSON"),
        (b'{"id": "caf\xe9"}', "isn't UTF-8"),
        (b"[]", "one JSON object"),
        (b"[" * 100_000, "nested too deeply"),
        (b'{"note": %s}' % (b"[" * 500 + b"]" * 500), "nested too deeply"),
        (b"[%s{}]" % (b"{}," * 100_000), "over 150,000 values"),
        (b"9" * 100_000, "number too long"),
        (b" " * (MAX_RECORD_BYTES + 1), "over 4 MB"),
        (b'{"format": 2, "game": "auction"}', "format must be 1"),
        (b'{"format": 1, "game": ["auction"]}', "game must be one of"),
        (b'{"format": 1, "game": "auction"}', "id: Field required"),
        (b'{"id": 1, "a\\nb": 1, "a\\nb": 2}', '"a\\nb" appears twice'),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_a_record_gets_a_message(data, message):
    assert message in verify(data).discrepancy


def slots(value):
    keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    for key in keys:
        yield value, key
        yield from slots(value[key])


@pytest.mark.parametrize("game", ["auction", "books", "tickets"])
def test_an_odd_value_anywhere_gets_one_printable_line(game):
    rng, refused = Random(1), 0
    for _ in range(150):
        record = json.loads((FOLDER / f"{game}-01.json").read_bytes())
        holder, key = rng.choice(list(slots(record)))
        holder[key] = rng.choice(ODD_VALUES)
        report = verify(json.dumps(record).encode())
        assert report.ok or report.discrepancy.isprintable()
        refused += not report.ok
    assert refused > 120


@pytest.mark.parametrize("game", ["auction", "books", "tickets"])
def test_bulk_anywhere_in_a_record_makes_only_a_few_errors(game):
    """Each error takes kilobytes, so their number must not grow with the file."""
    record, counts = json.loads((FOLDER / f"{game}-01.json").read_bytes()), []
    record["windows"] = record.get("windows", [])[:1]
    for holder, key in list(slots(record)):
        if isinstance(kept := holder[key], list | dict):
            holder[key] = [{}] * 200 if isinstance(kept, list) else {str(n): {} for n in range(200)}
            try:
                list(CHECKERS[game](record))
            except Discrepancy as discrepancy:
                if isinstance(discrepancy.__context__, ValidationError):
                    counts.append(discrepancy.__context__.error_count())
            holder[key] = kept
    assert len(counts) > 10
    assert max(counts) < 10


def test_the_command_prints_ok_for_a_good_file():
    call_command("verify", str(GOOD), stdout=(out := StringIO()))
    assert out.getvalue() == f"{GOOD}: ok\n"


def test_the_command_reports_every_file_and_fails_if_any_is_bad(tmp_path):
    (empty := tmp_path / "empty.json").touch()
    with pytest.raises(SystemExit, match="1"):
        call_command("verify", str(empty), str(tmp_path / "gone"), str(GOOD), stdout=(out := StringIO()))
    assert out.getvalue().splitlines() == [
        f"{empty}: the file is empty",
        f"{tmp_path / 'gone'}: the file can't be read (No such file or directory)",
        f"{GOOD}: ok",
    ]
