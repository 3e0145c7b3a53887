"""Loads a user's strategy, for live play, `simulate` and `league`."""

import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from types import ModuleType
from typing import Any

# Looser than `turns.Strategy`, because importing that would load pydantic into each process of a league.
Strategy = Callable[[Any], Sequence[Any]]


class NoStrategy(Exception):
    """Says why a file gave none."""


def load_strategy(file: Path, module_name: str = "burncard_strategy") -> Strategy:
    """Run the file as a module that, like a script, can import those beside it. Its own errors propagate."""
    try:
        source = file.read_bytes()
    except OSError as error:
        raise NoStrategy(f"{file} can't be read ({error.strerror}).") from None
    module = sys.modules[module_name] = ModuleType(module_name)
    module.__file__ = str(file)
    if (folder := str(file.resolve().parent)) not in sys.path:
        sys.path.append(folder)
    exec(compile(source, file, "exec"), vars(module))
    strategy: Strategy | None = getattr(module, "strategy", None)
    if not callable(strategy):
        raise NoStrategy(f"{file} must define a function, strategy(view).")
    return strategy
