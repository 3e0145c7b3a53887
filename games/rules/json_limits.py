"""Limits for JSON that anyone may send. Parsed, three bytes such as `{},` take over twenty times as much."""

from typing import Any

# Far deeper than any of our files, and far short of the depth at which Python's own functions give up.
DEEPEST = 50


def count_values(content: bytes) -> int:
    """At least the number of values in a JSON text, found without parsing it."""
    return 1 + content.count(b",") + content.count(b"[") + content.count(b"{")


def check_depth(document: Any) -> None:
    """Raise RecursionError, as the parser does for a text that is nested deeper still."""
    level = [document]
    for _ in range(DEEPEST):
        containers = (each.values() if isinstance(each, dict) else each for each in level if _nests(each))
        level = [value for values in containers for value in values if _nests(value)]
    if level:
        raise RecursionError(f"nested more than {DEEPEST} deep")


def _nests(value: Any) -> bool:
    return isinstance(value, dict | list)
