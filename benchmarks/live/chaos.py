"""Plays all three games while every process is killed, frozen and stalled. The last line printed is JSON."""

import argparse
import asyncio
import json
import sys
from random import Random
from typing import Any

from benchmarks.live import harness
from config.stack.site import Stack

WIND_DOWN_SECONDS = 150
CLOCK_RECOVERY_SECONDS = 30


async def run(stack: Stack, servers: harness.Servers, options: argparse.Namespace) -> dict[str, Any]:
    from benchmarks.live import audit, crowd
    from benchmarks.live.drill import Drill, patiently
    from benchmarks.live.stalls import do_stalls
    from games.rooms.health import clock_is_alive
    from games.rooms.models import Room, Stage

    drill = Drill([web.url for web in servers.webs], Random(options.seed))
    # Its own generator, so that the faults come in the same order however the games go.
    faults = Drill(drill.urls, Random(options.seed), drill.log)
    tables = [asyncio.create_task(drill.keep_playing(game)) for game in crowd.GAMES * options.tables]
    tables += [
        asyncio.create_task(drill.keep_playing(game, last_moment=True))
        for game in crowd.GAMES[: options.tables]
    ]
    victims = [*servers.webs, *servers.workers, *servers.others]
    second_beat = None if options.embedded else await asyncio.to_thread(stack.beat().start)

    async def stop_second_beat() -> None:
        if second_beat:
            await asyncio.sleep(2 * options.faults)
            second_beat.kill()

    await asyncio.gather(faults.do_faults(victims, options.faults), stop_second_beat())
    await do_stalls(drill, servers, options.stalls)
    drill.is_winding_down = True
    finished, unfinished = await asyncio.wait(tables, timeout=WIND_DOWN_SECONDS)
    for task in finished:
        task.result()
    for task in unfinished:
        task.cancel()

    rooms = await patiently(
        lambda: list(Room.objects.filter(pk__in={player.code for player in drill.players}))
    )
    stuck = [room.code for room in rooms if room.stage != Stage.ENDED]
    for _ in range(CLOCK_RECOVERY_SECONDS):
        if await patiently(clock_is_alive):
            break
        await asyncio.sleep(1)
    else:
        stuck.append("the clock")
    versions = {room.code: room.version for room in rooms}
    behind = [player.code for player in drill.players if player.view["version"] != versions[player.code]]
    findings = await patiently(lambda: audit.audit(drill.log))
    for line in (*findings.lost, *findings.bad, *(f"Stuck: {code}" for code in stuck)):
        print(line)
    return {
        "faults": options.faults,
        "stalls": options.stalls,
        "acked": len(drill.log.acks),
        "lost": len(findings.lost),
        "stuck": len(stuck) + len(behind),
        "bad_records": len(findings.bad),
        "timely_acked": drill.log.timely_acked,
        "timely_refused": drill.log.timely_refused,
        "records": findings.records,
        "reconnections": drill.log.reconnections,
        "refusals": drill.log.refusals,
    }


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/chaos", description=__doc__)
    parser.add_argument("--faults", type=int, default=28, help="7 kills each process once")
    parser.add_argument("--stalls", type=int, default=12, help="freezes, database stalls and held locks")
    parser.add_argument("--tables", type=int, default=2, help="tables of each game at once")
    parser.add_argument("--embedded", action="store_true", help="kill the one embedded server instead")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with harness.new_stack() as stack:
        servers = harness.start(stack, embedded=options.embedded, webs=2, workers=2)
        result = asyncio.run(run(stack, servers, options))
    print(json.dumps(result))
    failures = (result[name] for name in ("lost", "stuck", "bad_records", "timely_refused"))
    sys.exit(any(failures) or not result["acked"])


if __name__ == "__main__":
    main()
