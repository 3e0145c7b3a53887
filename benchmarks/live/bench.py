"""Plays a crowd through all three games on a throwaway stack. The last line printed is JSON."""

import argparse
import asyncio
import gc
import json
import sys
import time
from contextlib import AsyncExitStack, nullcontext
from datetime import UTC, datetime
from random import Random
from typing import Any

from benchmarks.live import harness
from config.stack.process import HOST, Process, free_port
from config.stack.site import Stack

TABLE_SIZE = 4
# Rooms start at random over this long, so that their deadlines are spread as on a real site.
SPREAD_SECONDS = 30
FLAT_OUT_ROOMS = 12
SETTLE_SECONDS = 4
MOST_GRADING_SECONDS = 120


def say(stage: str) -> None:
    print(f"{time.strftime('%X')} {stage}…", flush=True)


def percentile_ms(seconds: list[float], share: float) -> float | None:
    return round(1000 * sorted(seconds)[int(share * (len(seconds) - 1))], 1) if seconds else None


async def measure(stack: Stack, servers: harness.Servers, options: argparse.Namespace) -> dict[str, Any]:
    from benchmarks.live import audit, crowd, load, parked, winding_up
    from benchmarks.live.arrivals import Door
    from benchmarks.live.crowd import in_database
    from benchmarks.live.player import Log, Player
    from games.archive.models import FollowUp
    from games.rooms.models import Pace

    rng, log = Random(options.seed), Log()
    urls = [web.url for web in servers.webs]

    def seat_all(rooms: int, starts_in: float, **fields: object) -> list[crowd.Seated]:
        logins = crowd.log_in(rooms * TABLE_SIZE)
        return crowd.seat_many([logins[index::rooms] for index in range(rooms)], starts_in, **fields)

    if options.parked:
        say(f"Parking {options.parked} rooms")
        await in_database(lambda: parked.park(options.parked))
        await in_database(crowd.analyse)

    say("Flat out, in turns with the floor")
    floors = [await asyncio.to_thread(_floor(stack).start) for _ in servers.webs]
    rooms = await in_database(lambda: seat_all(FLAT_OUT_ROOMS, 0, clock_seconds=120, pace=Pace.TIMED))
    async with load.connected(rooms, urls, log, rng) as players:
        on_the_floor = [
            Player([floors[index % len(floors)].url], "", "auction", 0, "", Log(), rng)
            for index in range(len(players))
        ]
        listening = [asyncio.create_task(player.stay_connected()) for player in on_the_floor]
        while any(player.view["stage"] != "open" for player in players):
            await asyncio.sleep(0.1)
        most, floor = await load.flat_out([players, on_the_floor], options.flat_out_seconds)
    for task in listening:
        task.cancel()
    for process in floors:
        process.kill()
    await in_database(winding_up.wind_up)

    say(f"Seating {options.players} players")
    tables, deadlines = options.players // TABLE_SIZE, load.Deadlines()
    async with AsyncExitStack() as sockets:
        if options.ramp:
            logins = await in_database(lambda: crowd.log_in(tables * TABLE_SIZE))
            door = Door([logins[index::tables] for index in range(tables)], urls, log, rng)
            empty_kb = sum(map(harness.resident_kb, servers.webs))
            players, tasks = door.players, [asyncio.create_task(door.keep_admitting(options.ramp, sockets))]
        else:
            rooms = await in_database(lambda: seat_all(tables, 3600))
            await in_database(crowd.analyse)
            say("Connecting them")
            empty_kb = sum(map(harness.resident_kb, servers.webs))
            players = await sockets.enter_async_context(load.connected(rooms, urls, log, rng))
            tasks = [asyncio.create_task(load.at_the_real_pace(player)) for player in players]
            say("Starting their games")
            await in_database(lambda: crowd.start_within(rooms, SPREAD_SECONDS, rng))
        # A pause to collect garbage here would be measured as the server's.
        gc.freeze()
        gc.disable()
        tasks.append(asyncio.create_task(load.note_deadlines(deadlines)))
        await (door.shut_or_empty.wait() if options.ramp else asyncio.sleep(SPREAD_SECONDS))
        say(f"Playing for {options.seconds} s, with {len(players)} players in")
        tasks.append(filling := asyncio.create_task(load.until_full()))
        started, cpu_before = time.time(), servers.cpu_seconds()
        await asyncio.gather(asyncio.sleep(options.seconds), *([door.until_filled()] if options.ramp else []))
        ended, cpu_after = time.time(), servers.cpu_seconds()
        admitted = len(players)
        was_full = filling.done() and filling.result() is None
        backlog = await in_database(FollowUp.objects.backlog)
        say("Playing on until those lots are graded")
        graded_at = await _when_followed_up(ended)
        await asyncio.sleep(ended + SETTLE_SECONDS - time.time())
        full_kb = sum(map(harness.resident_kb, servers.webs))
        for task in tasks:
            task.cancel()
        reconnections = log.reconnections
        lots_ended, lots_graded = await in_database(lambda: _lots_between(started, ended))
        delays = load.delays_to_screen(players, deadlines, started, ended)
        # Whatever was acknowledged must be in the database by now, and the checks can have the processor.
        servers.kill_all_but_the_stores()

    await in_database(winding_up.forget_web_processes)
    # SQLite takes one writer at a time.
    with nullcontext(harness.one_by_one) if options.embedded else harness.on_every_core() as in_batches:
        say("Winding up")
        await in_database(lambda: winding_up.wind_up(in_batches))
        say("Checking the records")
        findings = await in_database(lambda: audit.audit(log, in_batches))
    say("Stopping")
    for line in (findings.lost + findings.bad)[:20]:
        print(line)
    acks = [took for sent_at, took in log.acks if started <= sent_at <= ended]
    seen = [delay for delay in delays if delay is not None]
    return {
        "players": admitted,
        "turned_away": tables * TABLE_SIZE - admitted,
        "was_full": was_full,
        "ack_p99_ms": percentile_ms(acks, 0.99),
        "deadline_to_screen_p99_ms": percentile_ms(seen, 0.99),
        "max_acks_per_s": round(most),
        "floor_acks_per_s": round(floor),
        "kb_per_socket": round((full_kb - empty_kb) / len(players), 1),
        "lost": len(findings.lost) + len(delays) - len(seen),
        "lost_moves": len(findings.lost),
        "late_results": len(delays) - len(seen),
        "seconds": round(ended - started),
        "parked": options.parked,
        "lots_ended": lots_ended,
        "lots_graded": lots_graded,
        "graded_after_s": graded_at and round(graded_at - ended),
        "queue_length": backlog.waiting,
        "queue_oldest_s": round(max(0, ended - backlog.oldest.timestamp()), 1) if backlog.oldest else 0,
        "ack_p50_ms": percentile_ms(acks, 0.5),
        "deadline_to_screen_p50_ms": percentile_ms(seen, 0.5),
        "actions": len(acks),
        "results": len(seen),
        "bad_records": len(findings.bad),
        "reconnections": reconnections,
        "refusals": log.refusals,
        "cores_used": {
            name: round((cpu_after[name] - cpu_before[name]) / (ended - started), 2) for name in cpu_after
        },
    }


async def _when_followed_up(end: float) -> float | None:
    """When the queue had done all its work on the games that ended by this time. None if it took too long."""
    from benchmarks.live.crowd import in_database
    from games.archive.models import FollowUp

    left = FollowUp.objects.filter(game__ended_at__lte=datetime.fromtimestamp(end, UTC))
    while await in_database(left.exists):
        if time.time() > end + MOST_GRADING_SECONDS:
            return None
        await asyncio.sleep(1)
    return time.time()


def _lots_between(start: float, end: float) -> tuple[int, int]:
    """How many lots ended in this time, and how many of those have been graded by now."""
    from games.archive.models import FinishedGame

    times = [datetime.fromtimestamp(moment, UTC) for moment in (start, end)]
    lots = FinishedGame.objects.filter(game="auction", ended_at__range=times)
    return lots.count(), lots.filter(reviews__isnull=False).values("pk").distinct().count()


def _floor(stack: Stack) -> Process:
    port = free_port()
    command = [sys.executable, "-m", "daphne", f"--bind={HOST}", f"--port={port}", "--access-log=/dev/null"]
    stack.env["DJANGO_SETTINGS_MODULE"] = "config.settings"
    process = stack.add("floor", [*command, "benchmarks.live.floor:application"], ready_line="")
    process.url, process.is_ready = f"http://{HOST}:{port}", lambda: harness.is_listening(port)
    return process


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("--players", type=int, default=2000)
    parser.add_argument("--seconds", type=int, default=120, help="how long to measure for; a lot takes 90")
    parser.add_argument("--flat-out-seconds", type=int, default=18, help="for each of the two")
    parser.add_argument(
        "--ramp",
        type=int,
        default=0,
        help="players arrive over this many seconds; measure from the first refusal until the site is filled",
    )
    parser.add_argument("--parked", type=int, default=0, help="more rooms in play, due hours from now")
    parser.add_argument("--most-rooms", type=int, help="BURNCARD_MOST_ROOMS; by default the site's own")
    parser.add_argument("--webs", type=int, default=2, help="Daphne processes")
    parser.add_argument("--embedded", action="store_true", help="SQLite and one process")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if options.players < TABLE_SIZE:
        parser.error(f"--players must be at least {TABLE_SIZE}")
    if min(options.seconds, options.flat_out_seconds) < 1:
        parser.error("--seconds and --flat-out-seconds must be at least 1")
    limit = {} if options.most_rooms is None else {"BURNCARD_MOST_ROOMS": str(options.most_rooms)}
    with harness.new_stack(**limit) as stack:
        servers = harness.start(stack, embedded=options.embedded, webs=options.webs, workers=1)
        result = asyncio.run(measure(stack, servers, options))
    print(json.dumps(result))


if __name__ == "__main__":
    main()
