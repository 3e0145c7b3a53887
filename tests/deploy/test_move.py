"""Moving from the embedded database to PostgreSQL, and restoring a backup of it."""

import json

import psycopg
import pytest

from config.stack.site import StackError

pytestmark = [pytest.mark.postgres, pytest.mark.slow]


def shell(stack, code):
    imports = "from django.conf import settings; from tests.deploy.scenes import *"
    return stack.manage("shell", "--no-imports", "--command", f"{imports}; {code}")


def test_every_row_survives_the_move_and_a_restore(stack):
    stack.env["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    stack.manage("prepare")
    before = json.loads(shell(stack, "play_every_game(); print_every_row()"))
    assert before["archive.FinishedGame"]
    assert before["polyzoa.Clearing"]

    url = stack.postgres(durable=False).start().url
    stack.manage("move_to_postgres")
    with pytest.raises(StackError, match="already has players"):
        stack.manage("move_to_postgres")
    del stack.env["DATABASE_URL"]
    for command in ["backup", str(stack.folder / "stale")], ["serve", "--port=1"]:
        with pytest.raises(StackError, match="keeps its data in PostgreSQL, but DATABASE_URL is not set"):
            stack.manage(*command)
    stack.env["DATABASE_URL"] = url

    backup, key = str(stack.folder / "backup"), shell(stack, "print(settings.SECRET_KEY)")
    stack.manage("backup", backup)
    with pytest.raises(StackError, match="already holds data"):
        stack.manage("restore", backup)
    with psycopg.connect(url, autocommit=True) as server:
        server.execute("CREATE DATABASE restored")
    stack.env["DATABASE_URL"] = url.removesuffix("postgres") + "restored"
    stack.env["BURNCARD_DATA"] = str(stack.folder / "restored")
    stack.manage("restore", backup)

    code = "print_every_row(); print(new_guest().pk); print(settings.SECRET_KEY)"
    after, newcomer, same_key = shell(stack, code).split("\n", 2)
    assert same_key == key
    assert json.loads(after) == before
    assert int(newcomer) > max(json.loads(player)["id"] for player in before["accounts.Player"])
