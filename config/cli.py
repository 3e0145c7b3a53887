"""The `burncard` command, which is also `manage.py`."""

import os
import sys

from django.core.management import execute_from_command_line

# These options of `serve` decide settings, so they are read before Django loads.
SERVE_SWITCHES = {"--demo": "BURNCARD_DEMO", "--live-markets": "BURNCARD_LIVE_MARKETS"}


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    if sys.argv[1:2] == ["serve"]:
        os.environ.update({name: "1" for option, name in SERVE_SWITCHES.items() if option in sys.argv})
    execute_from_command_line(sys.argv)
