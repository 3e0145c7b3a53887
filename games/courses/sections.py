"""Reads the cell in which a class list names all of a student's sections."""

import re
from collections.abc import Iterable

# Moodle writes "A, B", and Canvas "A and B" or "A, B, and C". A comma in brackets is part of a name.
_COMMA = re.compile(r"[,;](?![^()\[\]]*[)\]])(?: and )?")
_ENDS_IN_A_LABEL = re.compile(r"(\d\w?|[)\]]|\b[A-Z])$")


def split_sections(cells: Iterable[str]) -> dict[str, list[str]]:
    """The sections in each of one class's cells. Names that differ only in case get the first spelling."""
    parts = {cell: [part.strip() for part in _COMMA.split(cell) if part.strip()] for cell in cells}
    known = {part.casefold() for each in parts.values() for part in each}
    spellings: dict[str, str] = {}
    return {
        cell: distinct(
            spellings.setdefault(name.casefold(), name)
            for part in each
            for name in _split_at_and(part, known)
        )
        for cell, each in parts.items()
    }


def distinct(sections: Iterable[str]) -> list[str]:
    """Letter case doesn't tell two sections apart."""
    firsts: dict[str, str] = {}
    for section in sections:
        firsts.setdefault(section.casefold(), section)
    return list(firsts.values())


def _split_at_and(text: str, known: set[str]) -> list[str]:
    """Finds two sections in "Lab A and Lecture 1", and one in "Markets and Strategy"."""
    first, *pieces = text.split(" and ")
    names = [first]
    for piece in pieces:
        starts_alike = piece.partition(" ")[0] == first.partition(" ")[0]
        if (
            starts_alike
            or _ENDS_IN_A_LABEL.search(names[-1])
            or known & {names[-1].casefold(), piece.casefold()}
        ):
            names.append(piece)
        else:
            names[-1] += f" and {piece}"
    return names
