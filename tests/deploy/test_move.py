"""Moving from the embedded database to PostgreSQL."""

import json

import pytest

from config.stack.site import StackError

pytestmark = pytest.mark.postgres

FILL = """
from accounts.models import User
from accounts.players import new_guest
User.objects.create_superuser("keeper", "keeper@example.com", "a long password")
new_guest()
"""
EVERY_ROW = """
import json
from django.apps import apps
tables = {m._meta.label: m._base_manager.order_by("pk").values() for m in apps.get_models(True)}
print(json.dumps({label: list(rows) for label, rows in tables.items()}, default=lambda value: repr(
    bytes(value) if isinstance(value, memoryview) else value)))
"""


def shell(stack, code):
    return stack.manage("shell", "--no-imports", "--command", code)


def test_every_row_arrives_unchanged_and_only_once(stack):
    stack.env["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    stack.manage("prepare")
    before = json.loads(shell(stack, FILL + EVERY_ROW))
    assert before["accounts.Player"]

    stack.postgres(durable=False).start()
    stack.manage("move_to_postgres")
    assert json.loads(shell(stack, EVERY_ROW)) == before

    newcomer = shell(stack, "from accounts.players import new_guest; print(new_guest().pk)")
    assert int(newcomer) > max(player["id"] for player in before["accounts.Player"])
    with pytest.raises(StackError, match="already has players"):
        stack.manage("move_to_postgres")
