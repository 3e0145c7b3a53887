"""What an operator gets without asking."""

import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from django.conf import settings as our_settings

from config.stack.site import StackError
from tests.support.play import member
from tests.upgrade import second_release

ELSEWHERE = {"REMOTE_ADDR": "192.0.2.7", "SERVER_NAME": "localhost"}
LOAD_THE_RELEASE = "from tests.upgrade import second_release; second_release.load()"


@pytest.fixture
def owner(client, db):
    user = member().user
    user.is_staff = user.is_superuser = True
    user.save()
    client.force_login(user)
    return client


@pytest.mark.parametrize("path", ["/admin/", "/admin/login/", "/admin/accounts/user/"])
@pytest.mark.parametrize("origin", [ELSEWHERE, {"HTTP_X_FORWARDED_FOR": "127.0.0.1"}])
def test_without_https_staff_pages_refuse_other_machines(owner, path, origin):
    for page in owner.get(path, **origin), owner.post(path, **origin):
        assert page.status_code == 403 and "BURNCARD_STAFF_OVER_HTTP" in page.text
    assert owner.get("/", **origin).status_code == 200


def test_staff_pages_answer_this_machine_https_and_an_owner_who_chooses(owner, settings):
    assert owner.get("/admin/").status_code == 200
    own_address = {"REMOTE_ADDR": "192.0.2.1", "SERVER_NAME": "192.0.2.1", "HTTP_HOST": "localhost"}
    assert owner.get("/admin/", **own_address).status_code == 200
    assert owner.get("/admin/", secure=True, **ELSEWHERE).url == "/accounts/2fa/"
    settings.STAFF_OVER_HTTP = True
    assert owner.get("/admin/", **ELSEWHERE).status_code == 200


@pytest.mark.parametrize(("asked", "expected"), [("", "False False"), ("1", "True True")])
def test_hsts_binds_other_names_only_if_asked(stack, asked, expected):
    env = stack.env | {"BURNCARD_HTTPS": "1"}
    if asked:
        env |= {"BURNCARD_HSTS_SUBDOMAINS": asked, "BURNCARD_HSTS_PRELOAD": asked}
    code = "from config import settings as s; print(s.SECURE_HSTS_INCLUDE_SUBDOMAINS, s.SECURE_HSTS_PRELOAD)"
    assert subprocess.check_output([sys.executable, "-c", code], env=env, text=True).strip() == expected


def test_the_image_refuses_to_start_without_the_sites_address(tmp_path):
    last_line = (our_settings.ASSETS_DIR / "Dockerfile").read_text().splitlines()[-1]
    command = json.loads(last_line.removeprefix("CMD"))
    (tmp_path / "burncard").write_text('#!/bin/sh\necho "$@"')
    (tmp_path / "burncard").chmod(0o700)
    env = {"PATH": f"{tmp_path}:{os.environ['PATH']}"}
    refused = subprocess.run(command, env=env, capture_output=True, text=True)
    assert refused.returncode and "BURNCARD_SITE_URL" in refused.stderr and not refused.stdout
    env["BURNCARD_SITE_URL"] = "https://play.example.com"
    assert subprocess.check_output(command, env=env, text=True) == "serve --host 0.0.0.0\n"


@pytest.mark.slow
def test_an_embedded_site_is_backed_up_before_it_is_migrated(stack):
    stack.env["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    stack.manage("shell", "--no-imports", "--command", LOAD_THE_RELEASE)
    folder = Path(stack.env["BURNCARD_DATA"]) / "backups"
    folder.touch()  # No backup can be written there.
    with pytest.raises(StackError, match="backups"):
        stack.manage("prepare")
    folder.unlink()

    said = stack.manage("prepare")
    [backup] = folder.iterdir()
    assert str(backup) in said and backup.stat().st_mode & 0o777 == 0o600
    with closing(sqlite3.connect(backup)) as database:
        applied = database.execute("SELECT name FROM django_migrations WHERE app = 'archive'").fetchall()
        assert applied == [("0001_initial",)]
        [[rooms]] = database.execute("SELECT count(*) FROM rooms_room")
        assert rooms == len(second_release.rows("rooms.Room"))
    assert stack.manage("prepare") == ""
