"""Parts that other apps are about to provide."""

from importlib import import_module
from importlib.util import find_spec
from typing import Any


def provided(module: str, name: str, default: Any) -> Any:
    return getattr(import_module(module), name) if find_spec(module) else default
