"""Time a league of simple Auction entries, and measure its memory. Linux only.

    python -m benchmarks.league [--entries 30] [--games 10000]

It exits 1 if the league takes two minutes, or if any entry loses a turn.
"""

import argparse
import json
import re
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).parents[1]
TARGET_SECONDS = 120
SAMPLE_SECONDS = 3


def megabytes(pid: int) -> float:
    """The memory of a process and its children, with shared pages counted once (PSS)."""
    total = 0.0
    with suppress(OSError):
        for task in Path(f"/proc/{pid}/task").iterdir():
            total += sum(megabytes(int(child)) for child in (task / "children").read_text().split())
        if own := re.search(r"Pss:\s+(\d+)", Path(f"/proc/{pid}/smaps_rollup").read_text()):
            total += int(own[1]) / 1024
    return total


def main() -> None:
    parser = argparse.ArgumentParser(description="Time a league of simple Auction entries.")
    parser.add_argument("--entries", type=int, default=30)
    parser.add_argument("--games", type=int, default=10_000)
    options, league_options = parser.parse_known_args()
    example = (ROOT / "examples/auction_agent.py").read_text()
    with TemporaryDirectory() as folder, (Path(folder) / "out.json").open("w+") as out:
        files = [Path(folder) / f"bidder_{number}.py" for number in range(options.entries)]
        for number, file in enumerate(files):
            boldness = 0.85 + 0.3 * number / options.entries
            file.write_text(f"{example}\nSHARE = {{key: {boldness} * SHARE[key] for key in SHARE}}\n")
        command = [
            sys.executable,
            ROOT / "manage.py",
            "league",
            "auction",
            *files,
            "--json",
            "--seed=0",
            *league_options,
        ]
        started, peak = time.monotonic(), 0.0
        league = subprocess.Popen([*command, f"--games={options.games}"], cwd=folder, stdout=out)
        while league.poll() is None:
            peak = max(peak, megabytes(league.pid))
            with suppress(subprocess.TimeoutExpired):
                league.wait(SAMPLE_SECONDS)
        seconds = time.monotonic() - started
        if league.returncode:
            sys.exit(league.returncode)
        out.seek(0)
        result = json.load(out)
    lost = sum(line["turns_lost"] for line in result["standings"])
    print(
        f"{len(files)} entries, {result['games']:,} lots: {seconds:.0f} s, {peak:,.0f} MB, {lost} turns lost"
    )
    sys.exit(seconds >= TARGET_SECONDS or lost > 0)


if __name__ == "__main__":
    main()
