"""`burncard serve` as a user runs it, with the real settings."""

import re
import signal
import socket
import sqlite3
import stat
import sys
from contextlib import closing
from functools import partial
from pathlib import Path
from subprocess import check_output

import pytest
from django.core.management import CommandError, call_command
from ifaddr import IP, Adapter

from config.management.commands import serve
from config.management.commands.prepare import remove_outdated_static_files
from config.server import addresses
from config.stack.process import HOST, free_port
from config.stack.site import BURNCARD, Stack, StackError


@pytest.fixture(scope="module")
def _served():
    with Stack({"BURNCARD_MAX_REQUEST_MB": "1"}) as stack:
        port = free_port()
        command = [*stack.python, *BURNCARD, "serve", f"--port={port}"]
        stack.server = stack.add("web", command, ready_line="Ctrl-C")
        stack.port, stack.url, stack.data = port, f"http://{HOST}:{port}", Path(stack.env["BURNCARD_DATA"])
        yield stack


@pytest.fixture
def served(_served):
    _served.server.start()
    return _served


def test_it_says_where_to_go_and_how_to_make_a_staff_account(served):
    assert f"Burncard is running at {served.url}/" in served.server.output()
    assert f"BURNCARD_DATA={served.data} scripts/manage createsuperuser" in served.server.output()


def test_static_files_are_hashed_compressed_and_cached(served, http):
    page = http.get(f"{served.url}/accounts/login/").text
    [path] = re.findall(r"/static/css/tokens\.\w{12}\.css", page)
    response = http.get(served.url + path)
    assert response.headers["Content-Encoding"] == "gzip"
    assert "immutable" in response.headers["Cache-Control"]
    assert "--accent" in response.text


def test_an_unknown_host_name_gets_an_explanation(served, http):
    response = http.get(served.url, headers={"Host": "elsewhere.test"})
    assert response.status_code == 400
    assert "ALLOWED_HOSTS" in response.text


@pytest.mark.parametrize("extra", ["", "Expect: 100-continue\r\n"])
def test_an_oversized_request_is_refused_before_its_body_is_sent(served, extra):
    with socket.create_connection((HOST, served.port), timeout=30) as client:
        client.sendall(f"POST / HTTP/1.1\r\nHost: {HOST}\r\nContent-Length: 1048577\r\n{extra}\r\n".encode())
        assert client.recv(4096).startswith(b"HTTP/1.1 413")


def test_the_limit_holds_for_a_body_of_undeclared_length(served, http):
    response = http.post(f"{served.url}/healthz", content=(b"x" * 2**16 for _ in range(17)))
    assert (response.status_code, response.text) == (
        413,
        "That is too large. The most you can send is 1 MB.\n",
    )
    assert http.post(f"{served.url}/healthz", content=b"x" * 2**20).status_code == 403


def test_a_busy_port_is_named(served):
    with pytest.raises(CommandError, match=f"Port {served.port} is in use"):
        call_command("serve", f"--port={served.port}")


def test_no_prepare_builds_missing_static_files_but_leaves_the_database(settings, tmp_path, monkeypatch):
    """After a restore, a supervisor starts its usual command on a new folder. This test may make no query."""
    settings.STATIC_ROOT, settings.DATA_DIR = tmp_path / "static", tmp_path
    monkeypatch.setattr(serve.Command, "serve", lambda *_: None)
    call_command("serve", "--no-prepare", f"--port={free_port()}")
    assert (settings.STATIC_ROOT / "css/base.css").exists()


@pytest.mark.parametrize("port", ["0", "65536", "http", "80.5"])
def test_a_port_must_be_a_port(port):
    with pytest.raises(CommandError, match="a port is a number from 1 to 65535"):
        call_command("serve", f"--port={port}")


def test_a_second_embedded_server_on_the_same_data_is_refused(served):
    with pytest.raises(StackError, match="A server is already using"):
        served.manage("serve", f"--port={free_port()}")


def test_a_backup_taken_while_serving_is_whole_and_never_overwrites(served, tmp_path):
    copy = tmp_path / "copy.sqlite3"
    served.manage("backup", str(copy))
    with pytest.raises(StackError, match="File exists"):
        served.manage("backup", str(copy))
    with closing(sqlite3.connect(copy)) as database:
        assert database.execute("PRAGMA integrity_check").fetchone() == ("ok",)
        assert database.execute("SELECT count(*) FROM markets_market").fetchone()[0] >= 200


def test_a_restored_backup_serves_the_same_visitors(served, http, tmp_path):
    page = http.get(f"{served.url}/accounts/signup/").text
    form = dict(re.findall(r'type="hidden"\s+name="(\w+)"\s+value="([^"]*)"', page))
    form |= {"name": "Keeper", "email": "keeper@example.test", "password1": "a long password 1"}
    assert http.post(f"{served.url}/accounts/signup/", data=form).status_code == 302
    served.manage("backup", backup := str(tmp_path / "backup"))
    with pytest.raises(StackError, match="already holds data"):
        served.manage("restore", backup)
    with Stack() as restored:
        with pytest.raises(StackError, match="is not a backup"):
            restored.manage("restore", __file__)
        restored.manage("restore", backup)
        web = restored.web()
        restored.start(prepare=False)
        assert "Keeper" in http.get(web.url).text


def test_static_files_left_by_a_newer_version_are_replaced(served, settings):
    settings.STATIC_ROOT = served.data / "static"
    newer, same = settings.STATIC_ROOT / "css/base.css", settings.STATIC_ROOT / "css/tokens.css"
    newer.write_text("/* from a later version */")
    remove_outdated_static_files()
    assert same.exists()
    call_command("collectstatic", interactive=False, verbosity=0)
    assert newer.read_bytes() == (settings.ASSETS_DIR / "static/css/base.css").read_bytes()


def test_a_secret_key_may_start_with_a_dollar_sign_and_the_key_used_before_still_verifies(stack):
    code = "from config import settings as s; print(s.SECRET_KEY, *s.SECRET_KEY_FALLBACKS)"
    keys = partial(check_output, [sys.executable, "-c", code], text=True)
    generated = keys(env=stack.env).strip()
    assert keys(env=stack.env | {"SECRET_KEY": "$HOME"}).split() == ["$HOME", generated]


def test_it_survives_kill_9_with_its_key_and_stops_cleanly_on_ctrl_c(served, http, monkeypatch):
    key = served.data / "secret_key"
    before = key.read_text()
    assert len(before) >= 50
    assert stat.S_IMODE(key.stat().st_mode) == 0o600
    served.server.kill()
    # A shell's background job ignores Ctrl-C, and the server would inherit that.
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    served.server.start()
    signal.signal(signal.SIGINT, inherited)
    assert key.read_text() == before
    assert http.get(f"{served.url}/accounts/login/").status_code == 200

    monkeypatch.setattr(served.server, "stop_signal", signal.SIGINT)
    assert served.server.stop() == 0
    assert served.server.output().endswith("Ctrl-C\nBurncard has stopped.\n")


@pytest.mark.parametrize(
    ("name", "value"), [("BURNCARD_SITE_URL", "play.example.com"), ("DATABASE_URL", "mysql://host/db")]
)
def test_a_bad_setting_is_named(stack, name, value):
    stack.env[name] = value
    with pytest.raises(StackError, match=f"can't use its settings. {name} must look like"):
        stack.manage("serve")


def adapter(name, address):
    return Adapter(name, name, [IP(address, 24, name)])


def test_friends_are_given_the_address_on_the_local_network(monkeypatch):
    adapters = [adapter("lo", "127.0.0.1"), adapter("docker0", "172.17.0.1"), adapter("eth0", "169.254.3.4")]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: [*adapters, adapter("wlan0", "192.168.1.20")])
    reach = addresses.reach("0.0.0.0", 8000)
    assert (reach.local_url, reach.shared_url) == ("http://127.0.0.1:8000", "http://192.168.1.20:8000")
    assert {"192.168.1.20", "172.17.0.1"} <= set(reach.hosts)
    assert addresses.reach("127.0.0.1", 8000).shared_url == ""
