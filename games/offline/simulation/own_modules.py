"""Keeps the helper modules of strategy files apart, though they all run in one process."""

import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from types import ModuleType
from typing import Any


class OwnModules:
    """One file's import path, and the modules that it has imported from its own folders.

    They are in `sys.path` and `sys.modules` only while its code runs. So two files can each have a
    `tuning.py`, and can import it at any time.
    """

    def __init__(self, file: Path, all_files: Sequence[Path]) -> None:
        folders = {each.resolve().parent for each in all_files}
        self._shared = [entry for entry in sys.path if Path(entry).resolve() not in folders]
        # A rival's folder is on the path if it is the working folder, and must not come before this one's.
        rivals = [entry for entry in sys.path if entry not in self._shared]
        self._path = [*self._shared, str(file.resolve().parent), *rivals]
        self._modules: dict[str, ModuleType] = {}

    def call(self, function: Callable[..., Any], *arguments: object) -> Any:
        outer_path, sys.path = sys.path, self._path
        sys.modules.update(self._modules)
        known = len(sys.modules)
        try:
            return function(*arguments)
        finally:
            if len(sys.modules) > known:
                self._adopt(list(sys.modules)[known:])
            for name in self._modules:
                sys.modules.pop(name, None)
            self._path, sys.path = sys.path, outer_path

    def _adopt(self, imported: Sequence[str]) -> None:
        folders = {Path(entry).resolve() for entry in sys.path if entry not in self._shared}
        own = {name for name in imported if "." not in name and _found_in(sys.modules[name]) & folders}
        own.update(self._modules)
        self._modules |= {name: sys.modules[name] for name in imported if name.partition(".")[0] in own}


def _found_in(module: ModuleType) -> set[Path]:
    """The entries of the import path that hold a top-level module or package."""
    if not (spec := getattr(module, "__spec__", None)):
        return set()
    places = spec.submodule_search_locations or ([spec.origin] if spec.has_location else [])
    return {Path(place).parent.resolve() for place in places}
