"""How long the staff's reports take with 300,000 lots and 100,000 tables, on a throwaway PostgreSQL:

python -m benchmarks.staff

The games are spread over 180 days, among 5,000 winners. The last line is JSON.
"""

import json
from functools import partial

from django.core.management import call_command
from django.test import Client

from benchmarks.live.harness import throwaway_database
from benchmarks.timing import execute, measure

PLAYERS = 5_000
LOTS = 300_000
TABLES = 100_000
WHEN = "now() - random() * interval '180 days'"
PAGES = [
    "/admin/",
    "/admin/staff/telemetry/",
    "/admin/auction/lot/",
    "/admin/polyzoa/table/",
]

FILL = [
    "SELECT setseed(0.5)",
    # The rows are made consistent, and checking each one's keys would take most of the run.
    "SET session_replication_role = replica",
    f"""INSERT INTO accounts_player (kind, name, name_key, created_at, seen_at, signed_up_at, access_epoch)
        SELECT 'person', 'Player ' || n, 'player:' || n, now(), now(), now(), 0
        FROM generate_series(1, {PLAYERS}) n""",
    f"""INSERT INTO rooms_room (code, game, kind, audience, pace, clock_seconds, capacity, options, group_url,
            stage, phase, version, opened_at, hinted, created_at)
        SELECT n, 'books', 'public', 'people', 'timed', 25, 4, '{{}}', '', 'ended', 0, 0, now(), false, now()
        FROM generate_series(1, {TABLES}) n""",
    f"""INSERT INTO polyzoa_table (id, room_id, game, phase, card_limit, table_limit, commitment, fingerprint,
            secret, cards, history, ended_at, house_result, house_expected)
        SELECT gen_random_uuid(), n, (ARRAY['books', 'tickets'])[n % 2 + 1], 'finished', 5000, 10000, '', '',
            'secret', '[]', '[]', {WHEN}, random() * 4000 - 1500, 500
        FROM generate_series(1, {TABLES}) n""",
    f"""INSERT INTO auction_lot (id, room_id, number, pool, category, low, high, salt, fingerprint, dealt_at,
            first_phase, street, revealed_at, true_value, winner_id, price, profit, counted)
        SELECT gen_random_uuid(), n % {TABLES} + 1, n, 'ranked', 'Tech', 100, 300, '', '', now(), 1, 3,
            {WHEN}, 200, n % {PLAYERS - 2} + 1, 190, 10, true
        FROM generate_series(1, {LOTS}) n""",
    "SET session_replication_role = DEFAULT",
    "VACUUM ANALYZE",
]


def run() -> dict[str, dict[str, float]]:
    from accounts.models import User

    call_command("prepare", verbosity=0)
    execute(*FILL)
    browser = Client(SERVER_NAME="localhost")
    browser.force_login(User.objects.create_superuser("reader"))

    def read(path: str) -> None:
        if browser.get(path).status_code != 200:
            raise SystemExit(f"{path} did not load.")

    return {path: measure(partial(read, path)) for path in PAGES}


def main() -> None:
    with throwaway_database(postgres=True):
        results = run()
    for path, figures in results.items():
        print(f"{figures['median_ms']:7.1f} ms  {figures['queries']:3} queries  {path}")
    print(json.dumps(results))


if __name__ == "__main__":
    main()
