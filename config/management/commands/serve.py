import errno
import os
import socket
from argparse import ArgumentTypeError
from contextlib import nullcontext, suppress
from shlex import quote
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.db import connections

from config.management.commands.prepare import build_static_files
from config.server.addresses import reach
from config.server.lock import only_server
from games.rooms.live import runtime

LAST_PORT = 65_535


def port_number(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= LAST_PORT:
        raise ArgumentTypeError(f"a port is a number from 1 to {LAST_PORT}, not {text!r}")
    return int(text)


class Command(BaseCommand):
    help = "Set up the database and serve the site."

    def add_arguments(self, parser: CommandParser) -> None:
        # config.cli looks for the switches by their full names.
        parser.allow_abbrev = False
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets others on your network play")
        parser.add_argument("--port", type=port_number, default=8000)
        parser.add_argument("--demo", action="store_true", help="a separate site, filled with sample games")
        parser.add_argument("--live-markets", action="store_true", help="fetch markets from Polymarket")
        parser.add_argument("--no-prepare", action="store_true", help="`prepare` has been run already")

    def handle(self, *args: Any, host: str, port: int, no_prepare: bool, **options: Any) -> None:
        host = listening_address(host, port)
        with suppress(KeyboardInterrupt), nullcontext() if settings.REDIS_URL else only_server():
            if not no_prepare:
                call_command("prepare")
            elif not settings.STATIC_ROOT.exists():
                # A new data folder, as after a restore, has none, and every page would fail.
                build_static_files()
            if settings.DEMO:
                call_command("seed_demo")
            connections.close_all()
            self.serve(host, port)
        self.stdout.write("Burncard has stopped.")

    def serve(self, host: str, port: int) -> None:
        where = reach(host, port)
        settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, *where.hosts]
        if not settings.HTTPS:
            settings.SITE_URL = settings.SITE_URL or where.shared_url
        settings.SERVED_ADDRESS_FILE.write_text(where.shared_url or where.local_url)

        def ready() -> None:
            runtime.start()
            self.stdout.write(greeting(where.local_url))
            self.stdout.flush()

        # Imported late: Twisted's reactor must not be installed by `help`, nor the static files read early.
        from config.server import daphne

        if not daphne.run(host, port, ready):
            raise CommandError(f"Can't listen on {host}, port {port}.")


def listening_address(host: str, port: int) -> str:
    """Try the port now, so that a busy one is reported before any other work."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        with socket.create_server((host, port), family=family) as probe:
            return str(probe.getsockname()[0])
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CommandError(f"Port {port} is in use. Choose another with --port.") from error
        raise CommandError(f"Can't listen on {host}, port {port}: {error.strerror}.") from error


def greeting(url: str) -> str:
    facts = {}
    if settings.SITE_URL not in ("", url):
        facts["Others can join at"] = f"{settings.SITE_URL}/"
    if not settings.DEMO:
        facts["Make a staff account"] = f"{_own_command()} createsuperuser"
    facts["Data"] = "in the database at DATABASE_URL" if settings.DATABASE_URL else str(settings.DATA_DIR)
    facts["Stop"] = "Ctrl-C"
    lines = [f"  {label + ':':<23}{value}" for label, value in facts.items()]
    return "\n".join(["", f"Burncard is running at {url}/", "", *lines, ""])


def _own_command() -> str:
    """How to run another command on the same data, from another terminal."""
    in_checkout = (settings.ASSETS_DIR / "scripts/manage").exists()
    program = "scripts/manage" if in_checkout else "burncard"
    if settings.DATABASE_URL:
        return f"DATABASE_URL=… {program}"
    if os.getenv("BURNCARD_DATA"):
        return f"BURNCARD_DATA={quote(str(settings.DATA_DIR))} {program}"
    return program
