"""What large and hostile uploads cost, on a throwaway SQLite database:

python -m benchmarks.uploads

It gives the most memory that refusing a file takes, and the longest that a bid waits while 25,000 markets are
imported in the same process, as they are from the admin. The last line is JSON.
"""

import json
import re
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import suppress
from io import BytesIO
from itertools import count
from multiprocessing import get_context
from pathlib import Path

from django.core.management import call_command

from benchmarks.live.harness import throwaway_database
from games.rules.verify import MAX_RECORD_BYTES, verify

EXAMPLES = Path(__file__).parents[1] / "tests/examples"
MARKETS = 25_000
TEN_MB = 10 * 2**20


def hostile_records() -> Iterator[bytes]:
    """Each kind of bulk, in each of a record's lists: just under the limit on values, and far over it."""
    bulks = [b"{}," * 70_000, b'"ab",' * 140_000, b"{}," * (MAX_RECORD_BYTES // 3 - 9_000)]
    bulks.append(f'"{"é" * (MAX_RECORD_BYTES // 2 - 20_000)}😀",'.encode())
    for game in "auction", "books", "tickets":
        record = (EXAMPLES / f"{game}-01.json").read_bytes()
        lists = {found[0]: found.end() for found in re.finditer(rb'"\w+": ?\[(?!\])', record)}
        for position in lists.values():
            yield from (record[:position] + bulk + record[position:] for bulk in bulks)


def hostile_market_files() -> Iterator[bytes]:
    for item in b"{},", b'{"id": "1", "question": "Q?"},', b"1,":
        yield b"[" + item * (TEN_MB // len(item) - 1) + b"{}]"
    yield b"[" + b"{}," * 240_000 + b"{}]"


def read_markets(content: bytes) -> None:
    from games.files.problems import BadFile
    from games.markets.reading.files import read_file

    with suppress(BadFile):
        read_file("upload", BytesIO(content))


def megabytes_taken(read: Callable[[bytes], object], content: bytes) -> int:
    def resident(figure: str) -> int:
        return int(Path("/proc/self/status").read_text().split(f"{figure}:")[1].split()[0]) // 1024

    before = resident("VmRSS")
    read(content)
    return resident("VmHWM") - before


def most_megabytes(read: Callable[[bytes], object], files: Iterator[bytes]) -> int:
    """Each file is read in a new process, whose peak memory then belongs to that file alone."""
    taken = []
    for content in files:
        with ProcessPoolExecutor(1, get_context("fork")) as process:
            taken.append(process.submit(megabytes_taken, read, content).result())
    return max(taken)


def bids_during_an_import() -> dict[str, float]:
    from accounts.players import new_guest
    from games.markets.importing import store
    from games.markets.reading.files import read_file
    from games.rooms import lifecycle
    from games.rooms.actions import act

    player = new_guest()
    room = lifecycle.practise("auction", player)
    rows = (f"m-{n}-x,Will thing {n} happen?,World,0.6,0.4,2025-04-30\n" for n in range(MARKETS))
    sheet = "id,question,category,yes_price,earlier_yes_price,as_of\n" + "".join(rows)
    waits, began = [], time.perf_counter()
    with ThreadPoolExecutor(1) as thread:
        importing = thread.submit(lambda: store(read_file("upload", BytesIO(sheet.encode()))))
        for amount in count(1):
            started = time.perf_counter()
            act(room.code, player.pk, room.phase, {"type": "bid", "amount": amount})
            waits.append(time.perf_counter() - started)
            if importing.done():
                break
            time.sleep(0.05)
    return {
        "markets_added": len(importing.result().added),
        "import_seconds": round(time.perf_counter() - began, 1),
        "bids": len(waits),
        "longest_bid_ms": round(max(waits) * 1000),
    }


def main() -> None:
    with throwaway_database():
        call_command("migrate", verbosity=0)
        memory = {
            "record_mb": most_megabytes(verify, hostile_records()),
            "market_file_mb": most_megabytes(read_markets, hostile_market_files()),
        }
        print(json.dumps(memory | bids_during_an_import()))


if __name__ == "__main__":
    main()
