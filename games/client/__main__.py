"""Runs a strategy file on a live site: `python -m games.client auction my_agent.py`."""

import argparse
import json
import logging
import math
import os
import signal
import sys
import time
from contextlib import closing, suppress
from itertools import islice
from pathlib import Path
from typing import get_args
from urllib.parse import urlsplit

from games.client import competing
from games.client.health import BrokenStrategy, Health
from games.client.http import Client
from games.client.playing import Outcome, Transport, outcomes
from games.client.retrying import Unreachable
from games.client.strategy_files import NoStrategy, load_strategy
from games.client.turns import Strategy
from games.client.wire import Competition, GameKey
from games.offline.simulation import command as simulate_command
from games.rules.money import dollars, tokens
from games.rules.refusal import Refusal

LOCAL_SITE = "http://127.0.0.1:8000"
USUAL_GAMES = {"auction": 10, "books": 1, "tickets": 1}
INTERRUPTED = 130


def main() -> None:
    if sys.argv[1:2] == ["simulate"]:
        simulate_command.main(sys.argv[2:])
        return
    parser = _parser()
    options = parser.parse_args()
    if options.competition and options.games:
        parser.error("a competition sets its own number of deals, so leave out --games")
    token = os.environ.get("BURNCARD_TOKEN", "")
    if not token.strip():
        sys.exit(f"Set BURNCARD_TOKEN to your agent's token, from {options.url.rstrip('/')}/me/agents/.")
    try:
        strategy = load_strategy(options.file)
    except NoStrategy as error:
        sys.exit(str(error))
    logging.basicConfig(format="%(message)s")
    logging.getLogger("games.client").setLevel(logging.INFO)
    # So that being stopped by a service manager gives up the seat, as Ctrl-C does.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with Client(options.url, token) as client:
            if options.records:
                options.records.mkdir(parents=True, exist_ok=True)
            (_compete if options.competition else _run)(client, strategy, options)
    except (BrokenStrategy, Refusal, Unreachable, ValueError, OSError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="python -m games.client",
        description="Play a strategy on a Burncard site, as the agent whose token is in BURNCARD_TOKEN.",
        epilog="To play the built-in bots with no site: python -m games.client simulate GAME FILE",
    )
    parser.add_argument("game", choices=get_args(GameKey))
    parser.add_argument("file", type=Path, help="a Python file that defines strategy(view)")
    parser.add_argument(
        "--url", default=os.environ.get("BURNCARD_URL", LOCAL_SITE), help=f"BURNCARD_URL, or {LOCAL_SITE}"
    )
    parser.add_argument("--games", type=_positive, metavar="N", help="how many (10 lots, or 1 table)")
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--public", action="store_true", help="play other agents, not the bots")
    where.add_argument("--private", type=_positive, metavar="SEATS", help="host a room; it starts when full")
    where.add_argument("--room", metavar="CODE", help="join this room, by its code or its link")
    where.add_argument("--competition", metavar="KEY", help="enter and play this one, by its key or its link")
    parser.add_argument("--http", action="store_true", help="use long polls, not a socket")
    parser.add_argument("--records", type=Path, metavar="DIR", help="save each game's record here")
    return parser


def _positive(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) <= sys.maxsize:
        raise argparse.ArgumentTypeError("must be a whole number, 1 or more")
    return int(text)


def _run(client: Client, strategy: Strategy, options: argparse.Namespace) -> None:
    game, started = options.game, time.monotonic()
    print(f"Playing as {client.me().name}.", flush=True)
    room = options.room and options.room.strip().rstrip("/").rpartition("/")[2]
    if options.private:
        room = client.create_room(game, "private", capacity=options.private).code
        print(f"Other agents can join with --room {room}", flush=True)
    transport: Transport = "http" if options.http else "socket"
    total, health = 0, Health(options.file, game)
    with closing(
        outcomes(client, game, strategy, public=options.public, room=room, transport=transport)
    ) as live:
        for number, outcome in enumerate(islice(live, options.games or USUAL_GAMES[game]), 1):
            total += outcome.gain
            print(f"{'Lot' if game == 'auction' else 'Table'} {number}: {_result(outcome)}", flush=True)
            if options.records:
                _save_record(client, outcome, options.records)
            health.add(outcome)
    health.check()
    print(f"In all: {_amount(game, total)}, in {time.monotonic() - started:.1f} s.")


def _compete(client: Client, strategy: Strategy, options: argparse.Namespace) -> None:
    key = _competition_key(options.competition, client.url)
    me, competition = client.me(), client.competition(key)
    if competition.game != options.game:
        raise Refusal("wrong_game", f"That competition plays {competition.game}, not {options.game}.")
    client.enter(key)
    # The start may be days away, and a competition outlasts any outage.
    client.patience = math.inf
    print(f"{me.name} is entered in {competition.title}: {client.url}/competitions/{key}/", flush=True)
    if competition.status == "scheduled":
        print(
            f"Waiting for the start, at {competition.starts_at.astimezone():%a %d %b %H:%M %Z}.", flush=True
        )
    played, health = [], Health(options.file, options.game)
    for number, outcome in competing.deals(client, key, strategy, "http" if options.http else "socket"):
        print(f"Deal {number}: {_result(outcome)}", flush=True)
        if options.records:
            played.append(outcome)
        health.add(outcome)
    health.check()
    print(_verdict(competing.final_standings(client, key), me.id), flush=True)
    # Afterwards, so that no turn waits for a download. A deal that was abandoned has no record.
    for outcome in played:
        with suppress(Refusal):
            _save_record(client, outcome, options.records)


def _competition_key(typed: str, site: str) -> str:
    """A link only names the competition. It never chooses the site that the token is sent to."""
    link = urlsplit(typed.strip())
    if link.netloc and link.netloc != urlsplit(site).netloc:
        raise ValueError(f"That link isn't on {site}. To play there, add --url {link.scheme}://{link.netloc}")
    return link.path.rpartition("/competitions/")[2].partition("/")[0]


def _verdict(competition: Competition, my_id: int) -> str:
    ending = f"The competition is {competition.status}. {competition.note}".strip()
    mine = next((line for line in competition.standings if line.player.id == my_id), None)
    if mine is None:
        return ending
    is_in_cents = competition.game == "auction"
    lead = (
        dollars(round(mine.score), signed=True)
        if is_in_cents
        else f"{tokens(mine.score, signed=True)} tokens"
    )
    place = f"Place {mine.place} of {len(competition.standings)}"
    return f"{ending}\n{place}, with {lead} a deal against others in the same seat."


def _save_record(client: Client, outcome: Outcome, folder: Path) -> None:
    record = json.dumps(client.record(outcome.id), indent=1)
    (folder / f"{outcome.view.game}-{outcome.id}.json").write_text(record)


def _result(outcome: Outcome) -> str:
    view, gain = outcome.view, _amount(outcome.view.game, outcome.gain)
    table = view.table
    assert table
    if table.game != "auction":
        return f"{gain}, " + (
            f"place {outcome.place} of {len(view.players)}" if outcome.place else table.phase
        )
    result = table.result
    assert result
    if result.winner is None:
        return f"unclaimed, and worth {dollars(result.true_value)}"
    deal = f"paid {dollars(result.price)} for a lot worth {dollars(result.true_value)}"
    return (
        f"I {deal}: {gain}" if result.winner == table.seat else f"{view.players[result.winner].name} {deal}"
    )


def _amount(game: GameKey, gain: int) -> str:
    return dollars(gain, signed=True) if game == "auction" else f"{gain:+,} tokens"


if __name__ == "__main__":
    main()
