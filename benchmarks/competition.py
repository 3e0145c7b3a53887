"""Agents play a competition on a throwaway stack while people play their own games. The last line is JSON.

    python -m benchmarks.competition --agents 32 --deals 200 --people 400

The agents are the example strategies, run by the real client. They share this machine's cores with the site.
"""

import argparse
import asyncio
import gc
import json
import multiprocessing
import runpy
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any, get_args

from benchmarks.live import harness
from benchmarks.live.bench import SETTLE_SECONDS, SPREAD_SECONDS, TABLE_SIZE, percentile_ms
from games.client import Client, compete
from games.client.wire import GameKey

if TYPE_CHECKING:
    from games.arena.models import Competition

EXAMPLES = Path(__file__).parent.parent / "examples"
# 200 deals in 15 minutes.
TARGET_SECONDS_A_DEAL = 4.5
TARGET_ACK_MS, TARGET_DEADLINE_MS = 100, 250
LONGEST_STALL_SECONDS = 120
POLL_SECONDS = 0.25
DEALS_A_REPORT = 5


def announce(game: str, agents: int, deals: int) -> tuple["Competition", list[str]]:
    """A competition that starts when `holding.start_now` is called, and a token for each of its agents."""
    from datetime import timedelta

    from django.utils import timezone

    from accounts.agents import new_agent
    from accounts.models import User
    from games.arena.models import Competition

    owners = [User.objects.create_user(f"owner-{number}") for number in range(agents)]
    tokens = [new_agent(owner, f"Entrant {number}")[1] for number, owner in enumerate(owners)]
    starts_at = timezone.now() + timedelta(days=1)
    return Competition.objects.create(title="Benchmark", game=game, deals=deals, starts_at=starts_at), tokens


def run_agents(urls: list[str], key: str, game: str, tokens: list[str]) -> None:
    """Each enters and plays to the end, on a thread of its own."""
    strategy = runpy.run_path(str(EXAMPLES / f"{game}_agent.py"))["strategy"]

    def play(number: int) -> None:
        with Client(urls[number % len(urls)], tokens[number]) as client:
            compete(client, key, strategy)

    with ThreadPoolExecutor(len(tokens)) as threads:
        list(threads.map(play, range(len(tokens))))


async def measure(servers: harness.Servers, options: argparse.Namespace) -> dict[str, Any]:
    from benchmarks.live import crowd, load
    from benchmarks.live.crowd import in_database
    from benchmarks.live.player import Log
    from games.arena import holding

    rng, log, urls = Random(options.seed), Log(), [web.url for web in servers.webs]
    competition, tokens = await in_database(lambda: announce(options.game, options.agents, options.deals))
    # In another process, so that the agents' work isn't measured as the people's waiting.
    agents = multiprocessing.get_context("spawn").Process(
        target=run_agents, args=(urls, competition.key, options.game, tokens), daemon=True
    )
    agents.start()

    def seat_people() -> list[crowd.Seated]:
        count = options.people // TABLE_SIZE
        logins = crowd.log_in(count * TABLE_SIZE)
        return [crowd.seat(crowd.GAMES[index % 3], logins[index::count], 3600) for index in range(count)]

    rooms = await in_database(seat_people)
    deadlines: load.Deadlines = {}
    async with load.connected(rooms, urls, log, rng) as players:
        gc.freeze()
        tasks = [asyncio.create_task(load.at_the_real_pace(player)) for player in players]
        tasks.append(asyncio.create_task(load.note_deadlines(deadlines)))
        if rooms:
            print(f"Starting {len(players)} people's games…", flush=True)
            await in_database(lambda: crowd.start_within(rooms, SPREAD_SECONDS, rng))
            await asyncio.sleep(SPREAD_SECONDS)
        while await in_database(competition.entries.exclude(seen_at=None).count) < options.agents:
            if not agents.is_alive():
                sys.exit("The agents stopped before the start.")
            await asyncio.sleep(0.2)

        print(f"{options.agents} agents are playing {options.deals} deals…", flush=True)
        started, cpu_before = time.time(), servers.cpu_seconds()
        await in_database(lambda: holding.start_now(competition))
        seconds_full = await _wait_for_the_end(competition)
        ended, cpu_after = time.time(), servers.cpu_seconds()
        await asyncio.sleep(SETTLE_SECONDS)
        for task in tasks:
            task.cancel()
        delays = load.delays_to_screen(players, deadlines, started, ended)
    await asyncio.to_thread(agents.join, SPREAD_SECONDS)

    acks = [took for sent_at, took in log.acks if started <= sent_at <= ended]
    seen = [delay for delay in delays if delay is not None]
    return {
        "game": options.game,
        "agents": options.agents,
        "deals": competition.deals_played,
        "seconds": round(ended - started, 1),
        "seconds_a_deal": round((ended - started) / max(1, competition.deals_played), 2),
        **await in_database(lambda: _audit(competition)),
        "seconds_full": seconds_full,
        "agents_exit_code": agents.exitcode,
        "people": len(players),
        "ack_p99_ms": percentile_ms(acks, 0.99),
        "deadline_to_screen_p99_ms": percentile_ms(seen, 0.99),
        "ack_p50_ms": percentile_ms(acks, 0.5),
        "deadline_to_screen_p50_ms": percentile_ms(seen, 0.5),
        "actions": len(acks),
        "results": len(seen),
        "results_lost": len(delays) - len(seen),
        "cores_used": {
            name: round((cpu_after[name] - cpu_before[name]) / (ended - started), 2) for name in cpu_after
        },
    }


async def _wait_for_the_end(competition: "Competition") -> int:
    """Says for about how many seconds the site was full, and so turned people away."""
    from benchmarks.live.crowd import in_database
    from games.rooms.capacity import is_full

    started = played_at = time.time()
    played, seconds_full = 0, 0.0
    while not competition.is_over and time.time() - played_at < LONGEST_STALL_SECONDS:
        await asyncio.sleep(POLL_SECONDS)
        await in_database(competition.refresh_from_db)
        if competition.deals_played > played:
            played, played_at = competition.deals_played, time.time()
            if played % DEALS_A_REPORT == 0:
                print(f"{played} deals in {played_at - started:.0f} s", flush=True)
        seconds_full += POLL_SECONDS * await in_database(is_full)
    return round(seconds_full)


def _audit(competition: "Competition") -> dict[str, int]:
    from games.archive.files import as_file
    from games.arena.visibility import games_of
    from games.rooms.models import Seat
    from games.rules.verify import verify

    games = games_of(competition, None).with_players()
    seats = Seat.objects.filter(room__arena_table__deal__competition=competition, strategy="")
    return {
        "records": len(games),
        "bad_records": sum(not verify(as_file(game.record)).ok for game in games),
        "last_turns_missed": seats.exclude(missed_phase=None).count(),
    }


def shortfalls(result: dict[str, Any], deals: int) -> list[str]:
    most = {
        "seconds_a_deal": TARGET_SECONDS_A_DEAL,
        "ack_p99_ms": TARGET_ACK_MS,
        "deadline_to_screen_p99_ms": TARGET_DEADLINE_MS,
        **dict.fromkeys(("bad_records", "last_turns_missed", "results_lost"), 0),
    }
    over = [name for name, limit in most.items() if (result[name] or 0) > limit]
    return over + [
        name for name, wanted in (("deals", deals), ("agents_exit_code", 0)) if result[name] != wanted
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--agents", type=int, default=32, choices=range(1, 101), metavar="1..100")
    parser.add_argument("--deals", type=int, default=200, choices=range(1, 1001), metavar="1..1000")
    parser.add_argument("--people", type=int, default=400, help="playing their own games meanwhile")
    parser.add_argument("--game", choices=get_args(GameKey), default="auction")
    parser.add_argument("--webs", type=int, default=2, help="Daphne processes")
    parser.add_argument("--embedded", action="store_true", help="SQLite and one process")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with harness.new_stack() as stack:
        servers = harness.start(stack, embedded=options.embedded, webs=options.webs, workers=1)
        result = asyncio.run(measure(servers, options))
    result["short_of_target"] = shortfalls(result, options.deals)
    print(json.dumps(result))
    sys.exit(bool(result["short_of_target"]))


if __name__ == "__main__":
    main()
