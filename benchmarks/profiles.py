"""How long a profile and the download of all records take with 5,000 lots, on a throwaway site:

python -m benchmarks.profiles [--postgres]

One lot is played, and then copied. The player won every one, which is the worst case. The last line is JSON.
"""

import json
import sys
import time
from copy import copy
from datetime import timedelta
from functools import partial
from typing import Any
from uuid import uuid4

from django.core.management import call_command
from django.test import Client

from benchmarks.live.harness import throwaway_database
from benchmarks.timing import execute, measure

LOTS = 5_000


def like(row: Any, **changes: Any) -> Any:
    twin = copy(row)
    twin.pk = None
    twin.__dict__.update(changes)
    return twin


def play_a_career() -> Client:
    from games.archive.models import FinishedGame, FinishedSeat
    from games.auction.models import Lot
    from leaderboards import ledger
    from leaderboards.models import Entry
    from tests.study.games import public_lot
    from tests.support.play import member

    player = member()
    lot = public_lot(player, member())
    copies = Lot.objects.bulk_create(
        like(lot, id=uuid4(), number=back + 1, revealed_at=lot.revealed_at - timedelta(hours=back))
        for back in range(1, LOTS)
    )
    game = FinishedGame.objects.with_players().get(pk=lot.pk)
    FinishedGame.objects.bulk_create(
        like(
            game,
            id=each.pk,
            number=each.number,
            ended_at=each.revealed_at,
            record_json=game.record_json.replace(str(lot.pk), str(each.pk)),
        )
        for each in copies
    )
    FinishedSeat.objects.bulk_create(
        like(seat, game_id=each.pk) for each in copies for seat in game.seats.all()
    )
    entries = Entry.objects.filter(lot_id=lot.pk)
    Entry.objects.bulk_create(
        like(entry, lot_id=each.pk, revealed_at=each.revealed_at) for each in copies for entry in entries
    )
    ledger.rebuild()
    browser = Client(SERVER_NAME="localhost")
    browser.force_login(player.user)
    return browser


def review_every_lot() -> None:
    from games.archive.models import FinishedGame
    from games.study.models import Review
    from games.study.reviews import review_of

    first, *copies = FinishedGame.objects.order_by("-ended_at")
    review = review_of(first, 0)
    Review.objects.bulk_create(like(review, finished_id=each.pk, ended_at=each.ended_at) for each in copies)


def run() -> dict[str, dict[str, float]]:
    call_command("migrate", verbosity=0)
    call_command("collectstatic", interactive=False, verbosity=0)
    call_command("load_samples", stdout=sys.stderr)
    browser = play_a_career()
    review_every_lot()
    execute("ANALYZE")

    def get(path: str) -> None:
        if (status := browser.get(path).status_code) != 200:
            raise SystemExit(f"{path} answered {status}.")

    def once(path: str) -> dict[str, float]:
        start = time.perf_counter()
        get(path)
        return {"ms": round((time.perf_counter() - start) * 1000)}

    return {
        "profile": measure(partial(get, "/me/")),
        "profile, oldest page": measure(partial(get, f"/me/?lots={LOTS}")),
        "all records": once("/me/records.zip"),
    }


def main() -> None:
    with throwaway_database(postgres="--postgres" in sys.argv):
        print(json.dumps(run()))


if __name__ == "__main__":
    main()
