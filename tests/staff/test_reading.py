import json
from io import BytesIO

import pytest
from django.core.exceptions import ValidationError

from games.auction.curating.reading import MOST_BYTES, MOST_LOTS, read_lots
from tests.staff.scenes import curators_lot

CLEAN = json.dumps(curators_lot(trueValue=310), ensure_ascii=False)


def read(content):
    return read_lots(BytesIO(content if isinstance(content, bytes) else content.encode()))


def problem(content):
    with pytest.raises(ValidationError) as raised:
        read(content)
    return " ".join(raised.value.messages)


def test_prices_are_read_exactly():
    (draft,) = read(CLEAN)
    assert (draft.lot.low, draft.lot.high, draft.lot.true_value) == (180_00, 420_00, 310_00)
    # As floats, 0.07 × 100 is a little over 7, and 0.57 × 100 a little under 57.
    assert (draft.lot.positions[6].entry, draft.lot.positions[6].current) == (7, 57)


@pytest.mark.parametrize(
    "saved",
    [
        f"[{CLEAN}]",
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.replace(", ", ",\r\n\t"),
        CLEAN.replace('"YES"', '" yes"').replace("Macro", "macro. "),
        CLEAN.replace("currentPrice", "current_price").replace("payoutRange", "PayoutRange"),
        CLEAN.replace("0.65", '"0.65"').replace("180", '"$180"').replace("200", "200.0"),
        CLEAN.replace("0.65", "0.6500000000000001").replace("310", "309.99999999999994"),
        CLEAN.replace("310", "null"),
        CLEAN.replace("é", "e\u0301"),
    ],
    ids=range(10),
)
def test_a_file_as_people_save_it_reads_like_the_clean_one(saved):
    assert read(saved) == read(CLEAN)


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ("0.65", "65", "In position 1, currentPrice is “65”. Prices are in dollars"),
        ("0.65", "0.655", "isn't a whole number of cents"),
        ("0.65", '"0,65"', "with a point for decimals"),
        ("0.65", "NaN", "Write a plain number"),
        ("0.65", "1e999999999", "far too large"),
        ("0.65", "1e" + "9" * 30, "impossible number"),
        ("0.65", "1e-999999999", "Prices are in dollars"),
        ('"size": 40', '"size": 40.5', "In position 7, size is “40.5”"),
        ('"size": 40', '"size": true', "Write a plain number"),
        ('"size": 40', '"lots": 40', "In position 7, size is missing"),
        ('"NO"', '"MAYBE"', "must be YES or NO"),
        ("hail", "SNOW", "Positions 6 and 7 are on the same market"),
        ("[180, 420]", "[420, 180]", "from a lower figure to a higher one"),
        ("[180, 420]", "[18000, 42000]", "$18,000–$42,000, must contain the true value, $310"),
        ("[180, 420]", '"180-420"', "two amounts in dollars"),
        ('"Macro"', "7", "category must be text"),
        ('"trueValue"', '"category"', "“category” appears twice"),
        ("310}", "310,}", "broken at line 1"),
    ],
)
def test_a_bad_lot_is_refused_with_its_cause(old, new, says):
    assert says in problem(CLEAN.replace(old, new))


def test_a_true_value_that_disagrees_gives_both_figures():
    said = problem(json.dumps(curators_lot(trueValue=300.5)))
    assert "trueValue is $300.50, but the positions add up to $310" in said
    assert "priced as YES" not in said


@pytest.mark.parametrize(("wrong", "ours", "named"), [((5, 6), "$190", "s 6, 7"), ((5,), "$230", " 6")])
def test_no_positions_priced_as_yes_are_pointed_out(wrong, ours, named):
    lot = curators_lot(trueValue=310)
    for card in (lot["positions"][index] for index in wrong):
        card["entry"], card["currentPrice"] = 1 - card["entry"], 1 - card["currentPrice"]
    said = problem(json.dumps(lot))
    assert f"trueValue is $310, but the positions add up to {ours}" in said
    assert f"NO positions priced as YES: reversing position{named} gives" in said
    assert "write 0.40 and 0.60" in said


def test_limits_and_files_that_are_not_lots():
    assert "over the limit of 1 MB" in problem(CLEAN + " " * MOST_BYTES)
    assert "this one has 501" in problem(json.dumps([{}] * (MOST_LOTS + 1)))
    assert "Other lots with problems: 10" in problem(json.dumps([{}] * 30))
    assert "this one has 0" in problem("[]")
    assert "this one has 6" in problem(json.dumps(curators_lot(positions=curators_lot()["positions"][1:])))
    assert "nested too deeply" in problem("[" * 100_000)
    assert "isn't UTF-8" in problem(CLEAN.encode("cp1252"))
    assert "is empty" in problem("\n")
    assert "A lot is an object" in problem("7")
