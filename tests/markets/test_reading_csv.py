import csv
from datetime import UTC, datetime
from io import BytesIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.files.problems import BadFile
from games.markets.reading import files
from games.markets.reading.batch import Reading
from games.markets.reading.files import MOST_BYTES, read_file
from games.rules.spreadsheet import escape, unescape, write_csv
from tests.markets.builders import HEADER, read, row, sheet

RAIN = Reading(
    key="1",
    question="Will it rain?",
    category="World",
    earlier=40,
    current=65,
    span="1w",
    volume=1200,
    as_of=datetime(2025, 4, 30, tzinfo=UTC),
    event="9",
)
CLEAN = sheet(row())
SEMICOLONS = HEADER.replace(",", ";")


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " , "),
        CLEAN.replace("\n", ",,\n"),
        CLEAN.replace("World", "WORLD."),
        CLEAN.replace("World", "Ｗｏｒｌｄ").replace("0.65", "６５％"),
        CLEAN.replace("it rain", "it\u00a0 ra\u200bin"),
        CLEAN.replace(",9\n", ",9.0\n"),
        "[Draft] Our markets; April, 2025\n\n" + CLEAN,
        "sep=;\n" + sheet("1;Will it rain?;World;0,65;0,40;1w;1.200;30.04.2025;9", header=SEMICOLONS),
        sheet("", ",,,,", row(), " ", HEADER),
        sheet(row(), header=HEADER.title().replace("_", " ")),
        sheet(row(price="65", earlier="40"), header=HEADER.replace("price", "price (¢)")),
        sheet(row(price="65", earlier="40"), header=HEADER.replace("price", "price [in cents]")),
        sheet(row(), header=HEADER.replace("price", "price (centre of the recent range)")),
        sheet(row(price="65", earlier="40")),
        sheet(row(price="65%", earlier="40 ¢")),
        sheet(row(price="$0.65", earlier=".4")),
        sheet(row(price='"64,5 %"', earlier="4.0E-01")),
        *(sheet(row(volume=text)) for text in ['"$1,200.00"', "1 200", "1'200", "1.2E+03"]),
        *(
            sheet(row(as_of=text))
            for text in [
                "4/30/2025",
                "30/04/25",
                "30 April 2025",
                '"Apr 30, 2025"',
                "30-Apr-25",
                "2025/04/30",
                "20250430",
                "45777",
                "2025-04-30 00:00:00",
                "2025-04-30T02:00:00+02:00",
            ]
        ),
    ],
)
def test_files_as_people_save_them_read_like_the_clean_one(content):
    assert read(content).news == [RAIN]


@pytest.mark.parametrize(("settler", "month"), [("30/04/2025", 2), ("04/30/2025", 1)])
def test_one_unmistakable_date_settles_the_order_of_the_others(settler, month):
    assert read(sheet(row(as_of="01/02/2025"), row("2", as_of=settler))).news[0].as_of.month == month


def test_a_heading_in_cents_makes_a_small_number_cents():
    content = sheet(row(price="1", earlier="5"), header=HEADER.replace("price", "price %"))
    assert [(each.earlier, each.current) for each in read(content).news] == [(5, 1)]


def test_a_question_keeps_its_symbols():
    question = "Will 👨\u200d🎨 paint 11 ㎡ in Bogotá?"
    assert read(sheet(row(question=question))).news[0].question == question


def test_a_row_without_an_id_is_known_by_its_question():
    first, second, other = read(sheet(row(""), row(""), row("", "Will it snow?"))).news
    assert first.key == second.key != other.key


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (sheet(row(), row("2", price="cheap")), "row 3: yes_price “cheap” is not a price"),
        ("Title\n\n" + sheet(row(price="-0.2")), "row 4: yes_price “-0.2” is not a price"),
        (sheet(row(price="65")), "row 2: yes_price “65” is above 1, while other prices"),
        (sheet(row(price="120%")), "row 2: yes_price “120%” is more than"),
        (sheet(row(earlier="NaN")), "row 2: there is no value for earlier_yes_price"),
        (sheet(row(as_of="01/02/2025")), "row 2: as_of “01/02/2025” could be day first or month first"),
        (sheet(row(as_of="April 2025")), "row 2: as_of “April 2025” is not a whole date"),
        (sheet(row(as_of="2025-02-30")), "row 2: as_of “2025-02-30” is not a whole date"),
        (sheet(row(volume="lots")), "row 2: volume “lots” is not an amount"),
        (sheet(row(volume="1e99")), "row 2: volume “1e99” is too large"),
        (sheet("1;Q?;World;65%;40%;1w;1.200;2025-04-30;9", header=SEMICOLONS), "thousands or decimals"),
        (sheet(row(question="Rain, or not?")), "row 2: it has more cells than the header"),
        (sheet(row(question='"Rain?'), row("2")), "row 2: a quote is opened and never closed"),
        (sheet(row(question="x" * 201)), "row 2: question “xxx.*” is longer than 200"),
        (sheet(row("5.56E+05")), "row 2: id “5.56E\\+05” has lost digits"),
        (sheet(row(), row(price="0.7")), "row 3: row 2 has the same id and date"),
        (CLEAN.replace("as_of", "when"), "row 1: the header has no column for as_of"),
        (CLEAN.replace("volume", "Question"), "row 1: the header has two columns for question"),
        (sheet(row(), header=HEADER.replace("price", "price (%)")), "means cents, but every price"),
        (sheet(row() + ",maybe", header=HEADER + ",status"), "row 2: status “maybe” is not one that we know"),
        (CLEAN.replace("1w", "İ" * 40), "row 2: earlier_span .* is longer than 40"),
        (sheet(), "no markets under the header"),
        (row(), "no row is a header"),
        ("", "it is empty"),
        (sheet(row(price="65¢")).encode("cp1252"), "line 2 is not UTF-8"),
        ('{"events": [\n{', "line 2, column 2: the JSON is broken"),
        pytest.param("[" * 100_000, "nested too deeply", id="deep"),
        ('{"error": "no"}', "not a Polymarket reply"),
        ("[1, 2]", "none of it reads as a Polymarket market"),
    ],
)
def test_a_bad_file_is_refused_with_the_place_and_the_cause(content, message):
    with pytest.raises(BadFile, match=f"^markets.csv: .*{message}"):
        read(content)


def test_every_bad_row_is_reported_up_to_a_limit():
    rows = [row("0", question="Rain, or not?"), row("1"), *(row(str(n), price="x") for n in range(2, 25))]
    with pytest.raises(BadFile) as refusal:
        read(sheet(*rows))
    *listed, rest = refusal.value.problems
    assert [problem.split(": ")[1] for problem in listed] == [f"row {n}" for n in [2, *range(4, 23)]]
    assert rest == "markets.csv: other rows with problems: 4."


@pytest.mark.parametrize(
    ("item", "count", "message"),
    [("{}", 300_000, "more than 500,000 values"), ('{"question": 1}', 25_001, "more than 25,000 markets")],
)
def test_too_much_json_is_refused_before_it_is_parsed(item, count, message):
    with pytest.raises(BadFile, match=message):
        read("[" + f"{item}," * count + "this would not parse")


def test_a_file_past_the_size_limit_is_refused_without_reading_it_all():
    file = BytesIO(bytes(2 * MOST_BYTES))
    with pytest.raises(BadFile, match="over the limit of 10 MB"):
        read_file("big.csv", file)
    assert file.tell() == MOST_BYTES + 1


def test_too_many_rows_are_refused(monkeypatch):
    monkeypatch.setattr(files, "MOST_MARKETS", 2)
    assert len(read(sheet(row("1"), row("2")))) == 2
    with pytest.raises(BadFile, match="more than 2 markets"):
        read(sheet(row("1"), row("2"), row("3")))


def test_a_spreadsheet_gets_formulas_as_text_and_figures_as_figures():
    written = write_csv([["=1+1", "+x", "-x", "@x", " =x", "a;=b", "'tis", -5]])
    assert written == '\ufeff"\'=1+1","\'+x","\'-x","\'@x","\' =x","a;=b","\'tis",-5\r\n'
    assert len(next(csv.reader([written[1:]]))) == 8


@settings(derandomize=True, database=None)
@given(st.text("'=+-@ \ta", max_size=6))
def test_escaping_for_a_spreadsheet_can_be_undone(text):
    assert unescape(escape(text)) == text
    assert not escape(text).lstrip(" ").startswith(("=", "+", "-", "@"))
