import json
from io import StringIO
from itertools import permutations

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.bots.samples import SAMPLES_FILE
from games.markets import importing
from games.markets.exporting import export_csv
from games.markets.importing import store
from games.markets.models import Closure, Market, Status
from games.markets.samples import load_samples
from games.markets.taste import load_screen
from tests.markets.builders import HEADER, event, market, read, row, sheet

pytestmark = pytest.mark.django_db


def catalogue():
    return list(Market.objects.order_by("key").values())


def run(tmp_path, *contents, options=()):
    paths = [tmp_path / f"{number}.csv" for number in range(len(contents))]
    for path, content in zip(paths, contents, strict=True):
        path.write_text(content, encoding="utf-8")
    out = StringIO()
    call_command("import_markets", *paths, *options, stdout=out)
    return out.getvalue()


def test_the_command_says_what_it_did_and_a_second_run_changes_nothing(tmp_path):
    files = sheet(row("1", price="0.7", as_of="2025-05-01"), row("2", price="0.41")), sheet(row("1"))
    assert run(tmp_path, *files).splitlines() == [
        "Added 2, updated 0, retired 0, unchanged 0, skipped 1.",
        "  1 skipped: repeated, and the latest was used (such as “Will it rain?”)",
        f"    {tmp_path / '1.csv'}: row 2",
        "  1 stored but not in play: moved under 2¢, or priced at 0¢ or 100¢",
    ]
    before = catalogue()
    assert [(each["current"], each["usable"]) for each in before] == [(70, True), (41, False)]
    assert run(tmp_path, *files).startswith("Added 0, updated 0, retired 0, unchanged 2")
    assert catalogue() == before


def test_one_bad_file_stores_nothing_from_any(tmp_path):
    with pytest.raises(CommandError, match=r"1\.csv: row 3: yes_price “x”.*Nothing was stored"):
        run(tmp_path, sheet(row("1")), sheet(row("2"), row("3", price="x")))
    with pytest.raises(CommandError, match="No such file"):
        call_command("import_markets", tmp_path / "0.csv", tmp_path / "missing.csv")
    assert not catalogue()


def test_a_file_that_gives_no_market_fails_the_command_and_spares_the_others(tmp_path):
    useless = json.dumps([market("7", outcomePrices=None), market("8", closed=True)])
    with pytest.raises(CommandError, match=r"No market came from \S+1\.csv: .* other files were imported"):
        run(tmp_path, sheet(row()), useless)
    assert Market.objects.count() == 1
    assert "newer data" in run(tmp_path, sheet(row(as_of="2025-01-01")))


@pytest.mark.parametrize("source", ["", "Almanac"])
def test_sheets_that_number_their_rows_alike_keep_their_own_markets(source):
    rain, snow = sheet(row()), sheet(row(question="Will it snow?"))
    for content in rain, snow, snow.replace("0.65", "0.7"), rain.replace("0.65", "0.6"):
        store(read(content, source))
    assert dict(Market.objects.values_list("question", "current")) == {
        "Will it rain?": 60,
        "Will it snow?": 70,
    }
    assert store(read(export_csv(Market.objects.all()))).unchanged == 2


def test_an_id_that_is_a_name_keeps_its_market_through_a_rewording():
    store(read(sheet(row("rain-in-lima"))))
    assert store(read(sheet(row("rain-in-lima", "Will it rain at all?")))).reworded == 1
    assert Market.objects.get().question == "Will it rain at all?"


def test_a_sheet_can_close_a_stored_market():
    store(read(sheet(row())))
    store(read(sheet(row() + ",Settled", header=HEADER + ",status")))
    assert Market.objects.get().status == Status.CLOSED


def test_a_large_import_commits_in_portions_and_keeps_an_ids_news_together(monkeypatch):
    monkeypatch.setattr(importing, "IDS_PER_TRANSACTION", 2)
    content = sheet(row("1", price="0.7", as_of="2025-05-01"), *(row(key) for key in "23451"))
    with CaptureQueriesContext(connection) as queries:
        report = store(read(content))
    assert sum(query["sql"].startswith("RELEASE") for query in queries) == 3
    assert (len(report.added), Market.objects.get(key="1").current) == (5, 70)


def test_a_dry_run_lists_the_markets_and_stores_none(tmp_path):
    out = run(tmp_path, sheet(row()), options=["--dry-run", "-v2"])
    assert "added: 1 | Will it rain? | World | 40¢ to 65¢ | 1w | $1,200 | 2025-04-30" in out
    assert not catalogue()


def test_a_source_is_kept_until_another_is_named(tmp_path):
    sources = []
    for options in [], ["--source", "Almanac"], []:
        run(tmp_path, sheet(row()), options=options)
        sources.append(Market.objects.get().source)
    assert sources == ["Imported", "Almanac", "Almanac"]


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_the_newest_word_wins_in_any_order_and_a_second_round_changes_nothing(order):
    files = [
        sheet(*(row(key, f"Will thing {key} happen?", price="0.5") for key in "12")),
        [event(market("1"), market("2"))],
        [event(market("2", closed=True, updatedAt="2025-06-01T00:00:00Z"))],
    ]
    for index in order:
        store(read(files[index]))
    assert list(Market.objects.playable().values_list("key", "current")) == [("1", 65)]
    before = catalogue(), list(Closure.objects.values())
    for index in order:
        store(read(files[index]))
    assert (catalogue(), list(Closure.objects.values())) == before


def test_a_correction_with_the_same_date_is_taken():
    store(read(sheet(row())))
    assert len(store(read(sheet(row(price="0.41")))).updated) == 1
    assert Market.objects.values_list("current", "usable").get() == (41, False)


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (sheet(row(question="Will thing 1 happen?", as_of="2025-01-01")), "the catalogue has newer data"),
        (sheet(row(as_of="2025-12-01")), "its id belongs to a market from Polymarket"),
        (sheet(row("2", as_of="2925-01-01")), "dated in the future"),
        ([event(market(updatedAt=None, oneWeekPriceChange=0.1))], "undated"),
        ([event(market("2"), tags=[])], "fits no category"),
    ],
)
def test_what_must_not_change_the_catalogue_is_skipped_with_a_reason(content, reason):
    store(read([event(market())]))
    before = catalogue()
    assert [skipped.reason for skipped in store(read(content)).skipped] == [reason]
    assert catalogue() == before


@pytest.mark.parametrize(
    ("status", "after"),
    [(Status.RETIRED, Status.RETIRED), (Status.STALE, Status.OPEN), (Status.CLOSED, Status.OPEN)],
)
def test_newer_prices_reopen_a_market_unless_staff_retired_it(status, after):
    store(read(sheet(row())))
    Market.objects.update(status=status)
    store(read(sheet(row(as_of="2025-05-01"))))
    assert Market.objects.get().status == after


def test_a_guessed_category_does_not_replace_a_known_one():
    store(read(sheet(row(question="Will Bitcoin rise?"))))
    store(read([market(question="Will Bitcoin rise?")]))
    assert Market.objects.values_list("category", "source").get() == ("World", "Polymarket")


def test_tasteless_subjects_are_kept_out_of_play_by_whole_words(subjects):
    questions = ["Will the king DIE?", "An assassination by May?", "Will San Diego win?", "Counter-Strike 3?"]
    report = store(read(sheet(*(row(str(key), question) for key, question in enumerate(questions)))))
    assert {each.question for each in Market.objects.playable()} == set(questions[2:])
    assert report.notes == ["2 stored but not in play: on a tasteless subject"]


def test_the_samples_are_a_clean_and_tasteful_market_file(subjects):
    readings = read(SAMPLES_FILE.read_bytes()).news
    screen = load_screen()
    assert len(readings) == load_samples()
    assert [reading.question for reading in readings if screen(reading.question)] == []


def test_an_export_keeps_formulas_as_text_and_imports_again():
    questions = ['=HYPERLINK("x", "y")', "'=1", "-5 °C in Oslo; or not?", "'Tis?"]
    store(read([event(*(market(str(key), question=text) for key, text in enumerate(questions)))]))
    Market.objects.filter(key="3").update(status=Status.RETIRED, volume=None)
    before = [each | {"id": 0} for each in catalogue()]
    exported = export_csv(Market.objects.all())
    assert "\"'=HYPERLINK" in exported
    assert store(read(exported)).unchanged == 4
    Market.objects.all().delete()
    store(read(exported))
    assert [each | {"id": 0} for each in catalogue()] == before
