"""Moving from the embedded database to PostgreSQL, and restoring a dump of it."""

import json
import subprocess

import psycopg
import pytest

from config.stack import postgres
from config.stack.site import StackError

pytestmark = pytest.mark.postgres


def shell(stack, code):
    return stack.manage("shell", "--no-imports", "--command", f"from tests.deploy.scenes import *; {code}")


def test_every_row_survives_the_move_and_a_restore(stack):
    stack.env["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    stack.manage("prepare")
    before = json.loads(shell(stack, "play_every_game(); print_every_row()"))
    assert before["auction.Bid"]
    assert before["polyzoa.Clearing"]

    url = stack.postgres(durable=False).start().url
    stack.manage("move_to_postgres")
    with pytest.raises(StackError, match="already has players"):
        stack.manage("move_to_postgres")

    dump, restored = stack.folder / "burncard.dump", url.removesuffix("postgres") + "restored"
    subprocess.run([postgres.programs() / "pg_dump", "--format=custom", f"--file={dump}", url], check=True)
    with psycopg.connect(url, autocommit=True) as server:
        server.execute("CREATE DATABASE restored")
    restore = [postgres.programs() / "pg_restore", "--no-owner", "--single-transaction"]
    subprocess.run([*restore, f"--dbname={restored}", dump], check=True)

    stack.env["DATABASE_URL"] = restored
    after, newcomer = shell(stack, "print_every_row(); print(new_guest().pk)").splitlines()
    assert json.loads(after) == before
    assert int(newcomer) > max(json.loads(player)["id"] for player in before["accounts.Player"])
