"""Finds the system's Chromium."""

import os
import shutil

HOW_TO_INSTALL = "Chromium is not installed: `apt install chromium`, or set CHROMIUM to a Chrome program."
NAMES = (
    # The same engine without the desktop around it, which runs these tests about a quarter faster.
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)


def program():
    names = [os.environ["CHROMIUM"]] if os.environ.get("CHROMIUM") else NAMES
    return next(filter(None, map(shutil.which, names)), None)
