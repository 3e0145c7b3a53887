import os
from pathlib import Path

import environ

env = environ.Env()


def text(name: str, default: str = "") -> str:
    """Use this in place of `env.str`, which takes a value that starts with $ for another variable's name."""
    return os.environ.get(name, default)


_PACKAGE = Path(__file__).resolve().parent.parent
_IN_CHECKOUT = not (_PACKAGE / "templates").is_dir()

# The wheel carries the templates and static files inside this package.
ASSETS_DIR = _PACKAGE.parent if _IN_CHECKOUT else _PACKAGE
DATA_DIR = Path(text("BURNCARD_DATA") or (ASSETS_DIR / ".data" if _IN_CHECKOUT else "~/.burncard"))
DATA_DIR = DATA_DIR.expanduser().resolve()
DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)

# The demo's invented players and printed staff login must never reach real data.
DEMO = env.bool("BURNCARD_DEMO", False)
if DEMO:
    DATA_DIR /= "demo"
    DATA_DIR.mkdir(mode=0o700, exist_ok=True)

DEBUG = env.bool("DEBUG", False)
