import json
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import call_command

from games.rules.verify import verify


@pytest.fixture(autouse=True)
def _oddone(_registries_put_back, settings, tmp_path, monkeypatch):
    settings.INSTALLED_APPS = ["tests.new_games.oddone", *settings.INSTALLED_APPS]
    monkeypatch.chdir(tmp_path)
    for name, number in (("high", 5), ("low", 2), ("illegal", 9)):
        source = f"from tests.new_games.oddone.rules import Pick\nstrategy = lambda view: [Pick({number})]"
        Path(f"{name}.py").write_text(source)


def run(line):
    call_command(*line.split(), "-v0", "--jobs=1", stdout=(out := StringIO()))
    return out.getvalue()


def test_a_new_games_rules_give_it_simulate():
    report = run("simulate oddone --games=20 --strategy=high.py --strategy=illegal.py --records=out")
    assert report.splitlines()[3].split()[:2] == ["high.py", "+5.00"] and "high.py is clearly first" in report
    assert "illegal.py passed 20 × because it was refused (bad_pick)" in report
    assert [verify(path.read_bytes()).ok for path in Path("out").iterdir()] == [True] * 20


def test_a_new_games_rules_give_it_league():
    result = json.loads(run("league oddone low.py high.py --games=6 --json --move-seconds=30"))
    assert [(each["name"], each["score"]) for each in result["standings"]] == [("high", 5), ("low", 2)]
