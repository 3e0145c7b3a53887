"""Entries that misbehave, in real processes."""

import os
import resource
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import call_command

from games.offline.league.conduct import MOST_KINDS_OF_FAULT, Conduct
from games.offline.league.isolated import IsolatedStrategy
from games.offline.league.limits import Limits
from games.rules.auction.bidding import PlaceBid
from tests.league.entries import by_name, entry, faults

STOPPED = "was stopped after 3 crashes in a row"
# It remembers each lot in its module, in a module that it shares, and in a file.
CHEAT = entry(
    on_load="seen, random.seen = {}, getattr(random, 'seen', {})",
    move="""
lot, note = view.fingerprint, f"{__file__}.{view.fingerprint}"
if not os.path.exists(note):
    open(note, "w").write(str(view.seat))
seats = {seen.setdefault(lot, view.seat), random.seen.setdefault(lot, view.seat), int(open(note).read())}
if seats != {view.seat}:
    raise LookupError("I know another seat's card")
if sum(card.role in ("private", "burn") and bool(card.position) for card in view.cards) != 1:
    raise LookupError("I see too much")
""",
)


def test_every_kind_of_bad_entry_is_reported_and_the_league_finishes(league, capfd, monkeypatch):
    monkeypatch.setenv("SECRET_KEY", "the site's")
    sources = {
        "random": entry("assert 'SECRET_KEY' not in os.environ and random.random() < 1"),
        "raises": entry("{}['oops']"),
        "exits": entry("sys.exit(3)"),
        "dies": entry("os._exit(7)"),
        "reads": entry("input()"),
        "hog": entry("bytearray(200 * 2**20)"),
        "floods": entry("while True: print('x' * 999)"),
        "garbles": entry(
            "for file in range(3, 999):\n  try: os.write(file, b'[1\\n')\n  except OSError: pass"
        ),
        "prints": entry("print('thinking'); os.write(2, b'\\x1b[2J\\xff\\n')"),
        "negative": entry(share=-1),
        "none": entry("return None"),
        "typo": "def strategy(view:\n",
        "imports": "import not_installed\n",
        "empty": "",
    }
    lines = by_name(league(sources, "--memory-mb=100", "--games=32"))
    for name, start in {
        "raises": "raised KeyError on line 5: 'oops'",
        "exits": "called exit(3) on line 5",
        "dies": "exited with status 7",
        "reads": "raised EOFError",
        "hog": "needed more than 100 MB of memory",
        "floods": "printed more than 64 KB",
        "garbles": "sent the league something that isn't a move",
        "negative": "was refused (bad_amount)",
        "none": "was refused (bad_command)",
        "typo": "failed to load: it raised SyntaxError",
        "imports": "failed to load: it raised ModuleNotFoundError on line 1",
        "empty": "failed to load: it gave no strategy: empty.py must define",
    }.items():
        assert any(fault.startswith(start) for fault in faults(lines[name])), lines[name]
        assert lines[name]["turns_lost"] == lines[name]["turns"] >= 8 and lines[name]["win_rate"] == 0
    assert lines["dies"]["stopped"] == STOPPED and not lines["exits"]["stopped"]
    assert lines["random"]["faults"] == lines["prints"]["faults"] == []
    assert lines["prints"]["output"].startswith("thinking\n\\x1b[2J\ufffd\nthinking")
    assert lines["prints"]["printed_bytes"] == 15 * lines["prints"]["turns"]
    assert capfd.readouterr() == ("", "")


def test_only_memory_that_is_used_counts_and_running_out_names_memory(league):
    # As with PyTorch, which reserves more than it uses, and doesn't raise MemoryError when it is refused.
    library = "import mmap\nheap = mmap.mmap(-1, 900 * 2**20, mmap.MAP_PRIVATE)\n"
    fills = library + "for at in range(0, len(heap), 4096): heap[at] = 1"
    sources = {"reserves": entry(on_load=library), "fills": entry(on_load=fills)}
    lines = by_name(league(sources, "--memory-mb=100"))
    assert lines["reserves"]["faults"] == []
    assert lines["fills"]["stopped"].startswith("failed to load: it needed more than 100 MB of memory")


def test_an_entry_that_hangs_is_ended_and_then_given_up(league):
    hangs = entry("while True: pass", on_load="open('pids', 'a').write(f'{os.getpid()} ')")
    line = by_name(league({"hangs": hangs, "empty": ""}, "--move-seconds=0.05"))["hangs"]
    assert faults(line) == {"took more than 0.05 s": 3, STOPPED: line["turns"] - 3}
    pids = Path("pids").read_text().split()
    assert len(pids) == 3
    for pid in pids:
        with pytest.raises(ProcessLookupError):
            os.kill(int(pid), 0)


def test_an_entry_that_hangs_as_it_loads_is_given_up(tmp_path):
    (file := tmp_path / "slow.py").write_text("while True: pass")
    slow = IsolatedStrategy(file, (PlaceBid,), 0, Limits(load_seconds=0.2))
    assert slow(None) == [] and slow.conduct.stopped == "failed to load: it took more than 0.2 s"


def test_one_crash_costs_one_turn(league):
    once = entry("if not os.path.exists('crashed'): open('crashed', 'w'); os.kill(os.getpid(), 9)")
    line = by_name(league({"once": once, "empty": ""}))["once"]
    assert faults(line) == {"was ended by signal 9": 1} and line["win_rate"] > 0.8


@pytest.mark.parametrize("entries", [2, 5])
def test_an_entry_never_meets_a_deal_from_a_second_seat(league, entries):
    result = league({f"cheat{number}": CHEAT for number in range(entries)}, "--games=24")
    assert [line["faults"] for line in result["standings"]] == [[]] * entries
    assert len(list(Path().glob("cheat0.py.*"))) == result["deals"]


def test_the_cheat_does_work_where_deals_are_replayed(tmp_path):
    (file := tmp_path / "cheat.py").write_text(CHEAT.replace("random.seen", "strategy_seen"))
    options = ["--games=8", "--jobs=1", "-v0", f"--strategy={file}"]
    call_command("simulate", "auction", *options, stdout=(out := StringIO()))
    assert "I know another seat's card" in out.getvalue()


def test_a_low_limit_on_open_files_is_raised_and_none_is_left_open(league):
    before = resource.getrlimit(resource.RLIMIT_NOFILE)
    in_use = len(list(Path("/dev/fd").iterdir()))
    resource.setrlimit(resource.RLIMIT_NOFILE, (in_use + 4, before[1]))
    try:
        result = league({name: entry() for name in "abc"})
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, before)
    assert [line["turns_lost"] for line in result["standings"]] == [0] * 3
    assert len(list(Path("/dev/fd").iterdir())) <= in_use


def test_faults_that_all_differ_are_counted_but_not_all_kept():
    conduct = Conduct()
    for number in range(1000):
        conduct.add_fault(f"raised ValueError: {number}")
    assert conduct.faults.total() == 1000 and len(conduct.faults) == MOST_KINDS_OF_FAULT + 1
