"""Guesses what each column of a class list holds, from its heading and its cells."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from games.courses.roster.cells import is_address, is_id, is_name, is_not_a_person, plain_id
from games.files.sheets import Layout, fold

IGNORED = ""
KINDS = {
    IGNORED: "Ignore",
    "name": "Full name",
    "first": "First name",
    "last": "Last name",
    "school_id": "Student ID",
    "email": "Email",
    "login": "Username",
    "sections": "Sections",
    "canvas_id": "Canvas ID",
    "role": "Role",
}
NAME_KINDS = ("name", "first", "last")
# Several columns of one of these kinds are read together, as two family names are.
JOINED_KINDS = (IGNORED, "first", "last", "sections")

_HEADINGS = {
    "name": "Student, Student name, Full name, Pupil, Learner, Participant, Nom, Naam, Nome",
    "first": "First name, Given name, Given names, Forename, Vorname, Prénom, Nombre, Voornaam",
    "last": "Last name, Surname, Family name, Nachname, Nom de famille, Apellido, Apellidos, Achternaam",
    "school_id": "Student ID, Student number, Student no, SIS User ID, SIS ID, ID number, OrgDefinedId, "
    "Matriculation number, Matrikelnummer, Roll number, Roll no",
    "id": "User ID",
    "email": "Email address, Student email, Mail, E-Mail-Adresse, Adresse de courriel, Dirección de correo",
    "login": "Username, SIS Login ID, Login ID, NetID",
    "sections": "Section, Class section",
    "group": "Groups",
    "role": "Roles",
}
_ALIASES = {heading: kind for kind, headings in _HEADINGS.items() for heading in headings.split(", ")}
known_heading = Layout((), tuple(_HEADINGS), _ALIASES).column

# What many languages' headings have in common.
_SAYS_ID = re.compile(r"(?<![a-z])id(?![a-z])|ident|matr[ií]|n[uú]mm?[eé]r", re.IGNORECASE)
_SAYS_NAME = re.compile(r"na[amv]|nom", re.IGNORECASE)
_SAYS_SECTION = re.compile(r"(gr(o?u|oe)p|se[ckçz][ctçzã])[^\W\d]*", re.IGNORECASE)
# Such a column looks like a student's name, id or address, and isn't.
_SAYS_OTHER = re.compile(
    r"parent|guardian|teacher|instructor|advis|tutor|nick|prefer|user|phone|\btel|mobil|birth|zip|postal|"
    r"year|\bdate|course|score|points|grade|total",
    re.IGNORECASE,
)
_CANVAS_ASSIGNMENT = re.compile(r"\(\d+\)$")
_LONG_ID = re.compile(r"(?!\d{4}-\d\d-\d\d)[^\d\s]{0,8}\d[\w-]{3,}")
_SECTION_LABEL = re.compile(r"\w\w [A-Z\d]\d{0,2}(,|$)")


@dataclass(eq=False)
class Column:
    heading: str
    # Its filled cells, in the rows that seem to be students'.
    cells: list[str]
    kind: str = IGNORED

    def mostly(self, test: Callable[[str], object]) -> bool:
        return sum(bool(test(cell)) for cell in self.cells) > len(self.cells) / 2

    @property
    def is_varied(self) -> bool:
        return len(set(self.cells)) > len(self.cells) / 2


def guess_columns(header: Sequence[str], rows: Collection[Sequence[str]]) -> list[Column]:
    """Known headings come first. Each detail that they leave out is then looked for in the other columns."""
    students = [row for row in rows if not any(map(is_not_a_person, row)) or any(map(is_address, row))]
    columns = [
        Column(heading, list(filter(None, cells)))
        for heading, *cells in zip_longest(header, *students, fillvalue="")
    ]
    is_canvas = fold("SIS Login ID") in map(fold, header) or any(
        fold(row[0]) == fold("Points Possible") for row in rows
    )
    _by_heading(columns, is_canvas)
    if not is_canvas:
        _by_cells(columns)
        _find_names(columns)
    return columns


def _by_heading(columns: list[Column], is_canvas: bool) -> None:
    known = [
        (known_heading(column.heading), column)
        for column in columns
        if not (is_canvas and _CANVAS_ASSIGNMENT.search(column.heading))
    ]
    # Canvas's "ID" is its own number for the student. In any other list it is the school's.
    stand_ins = {"id": "canvas_id" if is_canvas else "school_id", "group": "sections"}
    for kind, column in sorted(known, key=lambda pair: pair[0] in stand_ins):
        holds_marks = kind == "email" and column.mostly(is_id)
        if kind and column.cells and not holds_marks:
            _give(columns, stand_ins.get(kind, kind), [column])


def _by_cells(columns: list[Column]) -> None:
    _give(columns, "email", [each for each in _unused(columns) if each.is_varied and each.mostly(is_address)])
    ids = [each for each in _unused(columns) if each.is_varied and each.mostly(is_id)]
    named = [each for each in ids if _SAYS_ID.search(each.heading)]
    long = [each for each in ids if all(_LONG_ID.fullmatch(plain_id(cell)) for cell in each.cells)]
    _give(columns, "school_id", named + long + [each for each in ids if not each.heading])
    _give(columns, "sections", [each for each in _unused(columns) if _holds_sections(each)])


def _holds_sections(column: Column) -> bool:
    if _SAYS_SECTION.fullmatch(column.heading):
        return True
    return (not column.heading or not column.is_varied) and column.mostly(_SECTION_LABEL.search)


def _find_names(columns: list[Column]) -> None:
    """A column of names may hold only one half of them, with the other half beside it."""
    free = [each for each in _unused(columns) if each.mostly(is_name)]
    if not any(column.kind in NAME_KINDS for column in columns):
        _give(columns, "name", [each for each in free if each.is_varied])
    places = [place for place, column in enumerate(columns) if column.kind in NAME_KINDS]
    if len(places) != 1:
        return
    found = columns[places[0]]
    for step in (1, -1):
        place = places[0] + step
        if 0 <= place < len(columns) and (other := columns[place]) in free and _are_halves(found, other):
            if found.kind == "name":
                found.kind = "first" if step == 1 or _extends(other, found) else "last"
            other.kind = "last" if found.kind == "first" else "first"
            return


def _are_halves(found: Column, other: Column) -> bool:
    if found.kind != "name" or _extends(other, found) or (not found.heading and other.is_varied):
        return True
    is_one_word = found.mostly(lambda cell: " " not in cell)
    return is_one_word and (
        bool(_SAYS_NAME.search(other.heading)) or (other.is_varied and not known_heading(found.heading))
    )


def _extends(other: Column, found: Column) -> bool:
    """As Sobrenome and Cognome do Nome. "Group name" and the like are no part of a student's name."""
    return fold(found.heading) not in ("", "name") and fold(other.heading).endswith(fold(found.heading))


def _unused(columns: list[Column]) -> list[Column]:
    return [
        column
        for column in columns
        if column.cells
        and not (column.kind or known_heading(column.heading) or _SAYS_OTHER.search(column.heading))
    ]


def _give(columns: list[Column], kind: str, candidates: list[Column]) -> None:
    """The first candidate gets the kind, unless a column has it already."""
    if candidates and all(column.kind != kind for column in columns):
        candidates[0].kind = kind
