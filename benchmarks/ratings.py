"""How long the ratings take with 100,000 rated players, on a throwaway PostgreSQL:

python -m benchmarks.ratings

Every player is established and active, which is the worst case for the list. The last line is JSON, and the
exit status is 1 if a page's median misses the target.
"""

import json
import sys
import time
from datetime import timedelta
from functools import partial
from math import inf
from random import Random

from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from benchmarks.live.harness import throwaway_database
from benchmarks.timing import execute, measure

PLAYERS = 100_000
LOTS = 400
MEETINGS = 150_000
TARGET_MS = 50

FILL = [
    "SELECT setseed(0.5)",
    f"""INSERT INTO accounts_player (kind, name, name_key, created_at, seen_at, signed_up_at, access_epoch)
        SELECT 'person', 'Player ' || n, 'player:' || n, now(), now(), now(), 0
        FROM generate_series(1, {PLAYERS}) n""",
    """INSERT INTO leaderboards_rating (player_id, pool, value, points, deviation, lots, rated_at,
            listed_until, last_game_id)
        SELECT id, 'ranked', value, round(value), 50, 100, now(), now() + interval '30 days',
            gen_random_uuid()
        FROM (SELECT id, 900 + 400 * (random() + random() + random()) AS value FROM accounts_player) p""",
    "ALTER TABLE leaderboards_rating SET (autovacuum_enabled = false)",
    "VACUUM ANALYZE",
]
# A busy list: rows changed since the last vacuum can't be read from the index alone.
PLAY_ON = "UPDATE leaderboards_rating SET points = points + 1 WHERE player_id % 10 = 0"


# A month's meetings, of pairs who met 30 times each. One pair in fifty is suspicious.
MEET = [
    # The lots behind these rows are not needed, so their keys are not checked.
    "SET session_replication_role = replica",
    f"""INSERT INTO leaderboards_meeting (game_id, first_id, second_id, at, number, familiarity, evidence,
            gained)
        SELECT gen_random_uuid(), n / 30 + 1, n / 30 + 2, now() - interval '2 days', n % 30 + 1, 0,
            '[10, 9, 9, 0, 0, 0, 0, 0]', 1000
        FROM generate_series(0, {MEETINGS - 1}) n""",
    "SET session_replication_role = DEFAULT",
    f"""INSERT INTO leaderboards_suspicion (id, sign, evidence, opened_at, was_honest)
        SELECT n, 'giveaways', '[10, 9, 9, 0, 0, 0, 0, 0]', now(), false
        FROM generate_series(1, {MEETINGS // 30}, 50) n""",
    """INSERT INTO leaderboards_suspect (suspicion_id, player_id, is_held, evidence)
        SELECT id, id + n, true, '[]' FROM leaderboards_suspicion, generate_series(0, 1) n""",
    "ANALYZE leaderboards_meeting",
]


def time_boosting_report() -> dict[str, float]:
    from accounts.models import User

    execute(*MEET)
    browser = Client(SERVER_NAME="localhost")
    browser.force_login(User.objects.create_superuser("reader"))

    def read() -> None:
        if "Strike their lots" not in browser.get("/admin/staff/boosting/").text:
            raise SystemExit("The boosting report listed nobody.")

    return measure(read)


def time_pages() -> dict[str, dict[str, float]]:
    from accounts.models import User
    from leaderboards.histogram import RATINGS
    from leaderboards.models import Rating
    from leaderboards.pages import PAGE_SIZE

    RATINGS.recount()
    me = Rating.objects.earliest("points").player
    [me.user] = User.objects.bulk_create([User(username="last")])
    me.save()
    browser = Client(SERVER_NAME="localhost")
    browser.force_login(me.user)

    def read(page: int) -> None:
        if 'class="me"' not in browser.get(f"/ratings/?page={page}").text:
            raise SystemExit(f"Page {page} did not show my row.")

    last = PLAYERS // PAGE_SIZE
    pages = {"first page": 1, "middle page": last // 2, "last page": last}
    results = {name: measure(partial(read, page)) for name, page in pages.items()}
    execute(PLAY_ON)
    RATINGS.recount()
    return results | {
        f"{name}, a tenth changed since a vacuum": measure(partial(read, page))
        for name, page in pages.items()
    }


def lots_rated_a_second() -> float:
    """Lots of three strangers, who cost more than players who have just met."""
    from benchmarks.fair_play.players import play
    from games.archive import follow_ups
    from games.archive.storing import SeatResult, store
    from games.bots.auction import steady
    from games.rooms.models import Room
    from games.rules.auction import record

    room = Room.objects.create(game="auction", kind="public", clock_seconds=30, capacity=4)
    rng, start = Random(0), timezone.now() - timedelta(days=1)
    for number in range(LOTS):
        seats = [SeatResult(player_id, 0) for player_id in rng.sample(range(1, PLAYERS), 3)]
        stored = record.build(play(number, [steady] * 3), names=[])
        store(room, stored, seats, start + timedelta(seconds=number), number=number, pool="ranked")
    started = time.perf_counter()
    follow_ups.work(inf, ["rating"])
    return LOTS / (time.perf_counter() - started)


def main() -> None:
    with throwaway_database(postgres=True):
        call_command("migrate", verbosity=0)
        call_command("collectstatic", interactive=False, verbosity=0)
        execute(*FILL)
        pages, report, speed = time_pages(), time_boosting_report(), lots_rated_a_second()
    for name, figures in {**pages, "the boosting report": report}.items():
        print(f"{figures['median_ms']:7.1f} ms  {figures['queries']:2} queries  {name}")
    print(f"{speed:7.0f} lots rated a second")
    print(json.dumps({**pages, "boosting": report, "lots_rated_a_second": round(speed)}))
    sys.exit(any(figures["median_ms"] >= TARGET_MS for figures in pages.values()))


if __name__ == "__main__":
    main()
