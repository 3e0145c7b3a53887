"""How long the boards take with 100,000 players and 1,000,000 entries, on a throwaway PostgreSQL:

python -m benchmarks.leaderboards

Every player is on this month's ranked board and on its career board, which is the worst case. The last line
is JSON, and the exit status is 1 if a median misses the target.
"""

import json
import sys
from collections.abc import Callable
from functools import partial

from django.core.management import call_command
from django.test import Client

from benchmarks.live.harness import throwaway_database
from benchmarks.timing import execute, measure

PLAYERS = 100_000
MONTHS = 5
LOTS_A_MONTH = 2
TARGET_MS = 100

FILL = [
    "SELECT setseed(0.5)",
    f"""INSERT INTO accounts_player (kind, name, name_key, created_at, seen_at, signed_up_at, access_epoch)
        SELECT 'person', 'Player ' || n, 'player:' || n, now(), now(), now(), 0
        FROM generate_series(1, {PLAYERS}) n""",
    f"""INSERT INTO leaderboards_entry (lot_id, player_id, pool, revealed_at, profit, played, won,
            uncontested_gain, withheld, reason, written_at)
        SELECT gen_random_uuid(), id, 'ranked', now() - make_interval(months => back),
            (random() * 20000 - 10000)::int, 1, 1, false, 0, '', now()
        FROM accounts_player, generate_series(0, {MONTHS - 1}) back, generate_series(1, {LOTS_A_MONTH})""",
    """INSERT INTO leaderboards_total (player_id, pool, period, profit, played, won, listed)
        SELECT player_id, pool, coalesce(month, 0), sum(profit), sum(played), sum(won), true
        FROM (SELECT *, to_char(revealed_at, 'YYYYMM')::int AS month FROM leaderboards_entry) entries
        GROUP BY player_id, pool, ROLLUP (month)""",
    "ALTER TABLE leaderboards_total SET (autovacuum_enabled = false)",
]
# A busy board: rows changed since the last vacuum can't be read from the index alone.
PLAY_ON = """UPDATE leaderboards_total SET profit = profit + 1
    WHERE player_id % 10 = 0 AND period IN (0, to_char(now(), 'YYYYMM')::int)"""


def run() -> dict[str, dict[str, float]]:
    from accounts.models import User
    from leaderboards.boards import board_page, player_line
    from leaderboards.histogram import PROFITS
    from leaderboards.models import Entry
    from leaderboards.pages import PAGE_SIZE
    from leaderboards.periods import CAREER, Period

    call_command("migrate", verbosity=0)
    call_command("collectstatic", interactive=False, verbosity=0)
    execute(*FILL)
    PROFITS.recount()
    execute("VACUUM ANALYZE")
    print(f"{Entry.objects.count():,} entries", file=sys.stderr)

    month, last_page = Period.this_month(), PLAYERS // PAGE_SIZE
    me = board_page("ranked", month, last_page).lines[-1].player
    middling = board_page("ranked", month, last_page // 4).lines[0].player
    [me.user] = User.objects.bulk_create([User(username="last")])
    me.save()
    browser = Client(SERVER_NAME="localhost")
    browser.force_login(me.user)

    def whole_page(path: str) -> None:
        if 'class="me"' not in browser.get(path).text:
            raise SystemExit(f"{path} did not show my row.")

    cases: dict[str, Callable[[], object]] = {
        "first page": partial(board_page, "ranked", month),
        "last page": partial(board_page, "ranked", month, last_page),
        "career page": partial(board_page, "ranked", CAREER, last_page // 4),
        "my rank, in last place": partial(player_line, me, "ranked", month),
        "my rank, in the crowd": partial(player_line, middling, "ranked", month),
        "HTML of the first page, with my rank": partial(whole_page, "/leaderboards/"),
        "HTML of the last page, with my rank": partial(whole_page, f"/leaderboards/?page={last_page}"),
    }
    results = {name: measure(work) for name, work in cases.items()}
    execute(PLAY_ON)
    PROFITS.recount()
    return results | {
        f"{name}, a tenth changed since a vacuum": measure(work) for name, work in cases.items()
    }


def main() -> None:
    with throwaway_database(postgres=True):
        results = run()
    for name, figures in results.items():
        print(f"{figures['median_ms']:7.1f} ms  {figures['queries']:2} queries  {name}")
    print(json.dumps(results))
    sys.exit(any(figures["median_ms"] >= TARGET_MS for figures in results.values()))


if __name__ == "__main__":
    main()
