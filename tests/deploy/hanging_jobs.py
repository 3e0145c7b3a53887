"""Jobs that hang for as long as a folder exists. Each run that hangs leaves a file there."""

import os
import time

from django.conf import settings

THIRD_IS_DONE = settings.DATA_DIR / "third is done"


def _hang(name, until=lambda: False):
    folder = settings.DATA_DIR / "hang"
    if folder.exists():
        (folder / f"{name}-{os.getpid()}-{os.getppid()}-{time.time_ns()}").touch()
    while folder.exists() and not until():
        time.sleep(0.1)


def first():
    _hang("first")


def second():
    _hang("second")


def third():
    if not THIRD_IS_DONE.exists():
        _hang("third", until=THIRD_IS_DONE.exists)


def limited():
    if THIRD_IS_DONE.exists():
        _hang("limited")
