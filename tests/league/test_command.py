import csv
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from tests.api.agents import ROOT
from tests.league.entries import by_name, entry
from tests.support.browser import assert_accessible

PASSES = "def strategy(view):\n    return []\n"


def bot(module, name):
    return f"from games.bots.{module} import {name} as strategy\n"


def test_better_entries_rank_higher_and_copies_are_level(league):
    steady = bot("auction", "steady")
    result = league({"rash": entry(share=0.95), "steady": steady, "copy": steady}, "--games=200")
    first, second, last = result["standings"]
    assert (result["games"], result["seats"]) == (201, 3)
    assert (last["name"], last["best_place"], last["level_with"]) == ("rash", 3, [])
    assert last["low"] < last["score"] < last["high"] < 0
    assert first["level_with"] == [second["name"]] and (first["best_place"], first["worst_place"]) == (1, 2)
    met = first["head_to_head"][-1]
    assert (met["name"], met["games"]) == ("rash", 201)
    assert met["lead"] == -last["head_to_head"][0]["lead"]
    assert met["low"] < first["score"] - last["score"] < met["high"]


def test_tickets_scores_have_no_luck_in_them(league):
    lines = by_name(league({"sage": bot("tickets", "sage"), "idle": PASSES}, game="tickets"))
    assert (lines["sage"]["low"], lines["sage"]["high"]) == (0, 0) and lines["sage"]["profit"] != 0
    # Sage's tickets all have an edge, so whoever buys none is behind on every deal, however the cards fall.
    assert lines["idle"]["high"] < 0 and lines["idle"]["profit"] == 0


def test_a_books_maker_beats_a_taker(league):
    sources = {"taker": bot("books", "taker"), "example": (ROOT / "examples/books_agent.py").read_text()}
    text = league(sources, game="books", as_json=False)
    assert "books: 2 entries, 8 tables on 8 deals, seed 0" in text and "example is clearly first." in text
    assert "passed" not in text


def test_the_seed_alone_decides_the_result(league):
    dice = entry("return [PlaceBid(random.randint(0, view.high) + hash('salted') % 999)]")
    sources = dict.fromkeys("abc", dice)
    first = league(sources, "--seats=2", "--jobs=1"), Path("league.html").read_text()
    assert (
        league(dict(reversed(sources.items())), "--seats=2", "--jobs=2"),
        Path("league.html").read_text(),
    ) == first
    assert league(sources, "--seats=2", seed=1)["standings"] != first[0]["standings"]


def test_a_league_draws_its_seed_and_reports_it(league):
    sources = {"low": entry(share=0.5), "high": entry(share=0.6)}
    first, second = (league(sources, seed=None) for _ in range(2))
    assert first["seed"] != second["seed"] and first["standings"] != second["standings"]
    assert f"seed {second['seed']}" in Path("league.html").read_text()
    assert league(sources, seed=first["seed"]) == first


def test_the_entrants_report_has_nothing_that_an_entry_printed(league):
    result = league({"chatty": entry("print('my share is 0.55')"), "quiet": entry()})
    assert "my share" in by_name(result)["chatty"]["output"]
    assert "my share" not in Path("league.html").read_text() + Path("league.csv").read_text()


def test_names_and_output_stay_text_in_the_reports(league, browse):
    tag, formula = "<img src=x onerror=alert(1)>" + "_long" * 12, '=HYPERLINK("x", 1)'
    noisy = entry("print('<script>alert(1)</script>'); raise ValueError('<img src=y>')")
    result = league({tag: noisy, formula: entry()})
    with Path("league.csv").open(encoding="utf-8-sig", newline="") as file:
        scores = {row["name"]: float(row["score"]) for row in csv.DictReader(file)}
    assert scores == {tag: by_name(result)[tag]["score"], f"'{formula}": by_name(result)[formula]["score"]}

    page = browse(320)
    page.set_content(Path("league.html").read_text())
    for summary in page.locator("summary").all():
        summary.click()
    assert page.locator("img, script, link").count() == 0
    for text in (tag, formula, "ValueError on line 5: <img src=y>"):
        assert text in page.inner_text("main")
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    assert_accessible(page)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("a.py", "2 to 200 entries, not 1"),
        ("a.py " * 201, "2 to 200 entries, not 201"),
        ("a.py missing.py", r"missing.py can't be read \(No such file"),
        ("a.py class/a.py", "a.py and class/a.py would both be called “a”"),
        ("a.py a.py", "a.py is given twice"),
        ("a.py class", r"class is a folder. Name the files in it, as in class/\*.py"),
        ("a.py b.py --games=0", "--games must be from 1 to 200,000"),
        ("a.py b.py --seats=5", "--seats must be from 2 to 4"),
        ("a.py b.py --move-seconds=nan", "--move-seconds must be from"),
        ("a.py b.py --html=b.py", "would replace a strategy"),
        ("a.py b.py --html=out --csv=out", "would replace a strategy or a report"),
        ("a.py b.py --csv=class", "class can't be written"),
    ],
)
def test_bad_input_is_refused_before_any_entry_runs(tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "class").mkdir()
    for name in ("a.py", "b.py", "class/a.py"):
        (tmp_path / name).write_text("open('ran', 'w')")
    with pytest.raises(CommandError, match=message):
        call_command("league", "auction", *arguments.split())
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.py", "b.py", "class"]
