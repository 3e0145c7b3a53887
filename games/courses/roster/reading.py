"""Reads a class list: a spreadsheet, a download from Canvas, Moodle or Google Classroom, or typed lines."""

import csv
import dataclasses
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from django.core.exceptions import ValidationError
from django.core.validators import validate_email

from games.courses.models import ID_FIELDS, LONGEST_SECTION, MAX_STUDENTS, Student
from games.courses.sections import split_sections
from games.files.problems import BadFile, refuse_bad_rows
from games.files.sheets import HEADER_WITHIN, Layout, Sheet, fold, read_sheet
from games.files.text import tidy

MOST_CHARACTERS = 2_000_000
# A learning system adds rows of its own, and a list of people can include teachers.
_MOST_ROWS = MAX_STUDENTS + 100

_HEADINGS = {
    "name": "Student, Student name, Full name, Pupil, Learner, Participant, Nom, Naam, Nome",
    "first": "First name, Given name, Given names, Forename, Vorname, Prénom, Nombre, Voornaam",
    "last": "Last name, Surname, Family name, Nachname, Nom de famille, Apellido, Apellidos, Achternaam",
    "school_id": "Student ID, Student number, Student no, SIS User ID, SIS ID, ID number, OrgDefinedId, "
    "Matriculation number, Matrikelnummer, Roll number, Roll no",
    "id": "User ID",
    "email": "Email address, Student email, Mail, E-Mail-Adresse, Adresse de courriel, Dirección de correo",
    "login": "Username, SIS Login ID, Login ID, NetID",
    "section": "Sections, Class section",
    "group": "Groups",
    "role": "Roles",
}
_ALIASES = {heading: column for column, headings in _HEADINGS.items() for heading in headings.split(", ")}
_LAYOUTS = [
    Layout(required, tuple(name for name in _HEADINGS if name not in required), _ALIASES)
    for required in (("first", "last"), ("name",), ("email",))
]
# Rows that Canvas and Google Classroom put among the students.
_NOT_PEOPLE = {fold(name) for name in ("Points Possible", "Points", "Date", "Class average", "Total")}
_CANVAS_TEST_STUDENT = {fold("Student, Test"), fold("Test Student")}
_ADD_A_HEADER = "add a header, such as Name, Student ID, Email"
_STAFF_ROLE = re.compile(r"teacher|instructor|^ta$|assistant|observer|designer|manager", re.IGNORECASE)
# Excel's note of the separator, a comment, or the fence around a list that was pasted from a chat.
_NOT_A_ROW = re.compile(r"^(sep=.|# [^,;\t\r\n]*:[^\r\n]*|```\w*)(?=\r|$)", re.MULTILINE)
_ROUNDED_BY_A_SPREADSHEET = re.compile(r"\d([.,]\d+)?E\+\d+", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Entry:
    name: str = ""
    school_id: str = ""
    email: str = ""
    login: str = ""
    canvas_id: str = ""
    sections: list[str] = dataclasses.field(default_factory=list)


def read_roster(text: str) -> dict[int, Entry]:
    """The students, by the number of their row. Raises BadFile, naming every row that is wrong."""
    if len(text) > MOST_CHARACTERS:
        raise BadFile("it is far too long for a class list.")
    problems: dict[int, str] = {}
    text = _NOT_A_ROW.sub("", text)
    lines = text.splitlines()
    if any(_is_header(line) for line in lines[:HEADER_WITHIN]):
        sheet = read_sheet(text, _LAYOUTS, _MOST_ROWS, "students")
        problems |= sheet.problems
        entries = dict(_from_sheet(sheet))
    else:
        entries = dict(_from_lines(lines, problems))
        problems |= _odd_ones_out(entries)
    if len(entries) > MAX_STUDENTS:
        raise _too_many()
    refuse_bad_rows(dict(_faults(entries)) | problems)
    if not entries:
        raise BadFile("there are no students in it.")
    return entries


def plain_id(typed: str) -> str:
    """Undoes what programs add to a number, as in 1815.0, 1,815 and #1815, and full-width digits."""
    text = unicodedata.normalize("NFKC", typed)
    number = re.fullmatch(r"#?(\d+|\d{1,3}(?:[, ]\d{3})+)(?:\.0{1,2})?", text)
    return re.sub("[, ]", "", number[1]) if number else text


def _too_many() -> BadFile:
    return BadFile(f"it has more than {MAX_STUDENTS} students, which is the limit for a course.")


def _is_header(line: str) -> bool:
    """A list of one column is read as lines, since its commas are part of the names."""
    known = {_LAYOUTS[0].column(cell) for cell in re.split(r"[,;\t|]", line)} - {None}
    has_other_cells = re.search(r"[^,;\t|\s][,;\t|]+\s*[^,;\t|\s]", line)
    return len(known) > 1 or bool(known & {"name", "email"} and has_other_cells)


def _from_sheet(sheet: Sheet) -> Iterator[tuple[int, Entry]]:
    is_canvas = fold(sheet.headings.get("login", "")) == fold("SIS Login ID") or any(
        fold(name) == fold("Points Possible") for name in sheet.column("name")
    )
    cells = {number: row.get("section") or row.get("group", "") for number, row in sheet.rows.items()}
    sections = split_sections(cells.values())
    for number, row in sheet.rows.items():
        # Canvas's "ID" is its own number for the student. In any other list it is the school's.
        own_id = plain_id(row.get("id", ""))
        entry = Entry(
            name=_full_name(row) or (row.get("email", "") if sheet.layout.required == ("email",) else ""),
            school_id=plain_id(row.get("school_id", "")) or ("" if is_canvas else own_id),
            email=row.get("email", ""),
            login=row.get("login", ""),
            canvas_id=own_id if is_canvas else "",
            sections=sections[cells[number]],
        )
        is_added_row = not any(getattr(entry, field) for field in ID_FIELDS) and (
            not entry.name or fold(entry.name) in _NOT_PEOPLE
        )
        is_test_student = is_canvas and fold(entry.name) in _CANVAS_TEST_STUDENT
        if not (is_added_row or is_test_student or _STAFF_ROLE.search(row.get("role", ""))):
            yield number, entry


def _full_name(row: dict[str, str]) -> str:
    """Beside a column of first names, "Name" can mean the last name, and the other way round."""
    whole, first, last = (row.get(column, "") for column in ("name", "first", "last"))
    if (first and last) or not whole:
        return f"{first} {last}".strip()
    return whole if first in whole and last in whole else f"{first} {whole} {last}".strip()


def _from_lines(lines: list[str], problems: dict[int, str]) -> Iterator[tuple[int, Entry]]:
    """With no header, a cell with an @ is the address, one with a digit the id, and the rest the name."""
    filled = [(number, line) for number, line in enumerate(lines, start=1) if tidy(line).strip(",; ")]
    if len(filled) > _MOST_ROWS:
        raise _too_many()
    headings = [number for number, line in filled[:HEADER_WITHIN] if _LAYOUTS[0].column(line)]
    for number, line in filled:
        if number <= max(headings, default=0):
            continue
        separator = next((each for each in "\t;" if each in line), ",")
        try:
            row = next(
                csv.reader([re.sub(r"<([^<>@]*@[^<>]*)>", rf"{separator}\1", line)], delimiter=separator)
            )
        except csv.Error:
            problems[number] = "it is far too long"
            continue
        cells = [cell for cell in map(tidy, row) if cell]
        emails = [cell for cell in cells if "@" in cell]
        ids = [cell for cell in cells if cell not in emails and re.fullmatch(r"\S*\d\S*", plain_id(cell))]
        names = [cell for cell in cells if cell not in emails + ids]
        is_one_name = len(names) < 2 or names in map(list, pairwise(cells))
        if len(emails) > 1 or len(ids) > 1 or not is_one_name or line.count('"') % 2:
            problems[number] = f"its cells can't be told apart, so {_ADD_A_HEADER}"
        elif fold("".join(names)) not in _NOT_PEOPLE:
            name = (", " if separator == "," else " ").join(names)
            yield number, Entry(name or "".join(emails), plain_id("".join(ids)), "".join(emails))


def _odd_ones_out(entries: dict[int, Entry]) -> dict[int, str]:
    """With no header, a bare name among rows that have ids may be a title or a note."""
    bare = [number for number, entry in entries.items() if not (entry.school_id or entry.email)]
    advice = f"it has no ID or email address, unlike other rows. Remove it, or {_ADD_A_HEADER}"
    return dict.fromkeys(bare, advice) if len(bare) <= len(entries) / 2 else {}


def _faults(entries: dict[int, Entry]) -> Iterator[tuple[int, str]]:
    first_rows: dict[tuple[str, str], int] = {}
    for number, entry in entries.items():
        if fault := _fault(entry):
            yield number, fault
        ids = [field for field in ID_FIELDS if getattr(entry, field)]
        # Two students may share a name, as long as something else tells them apart.
        for field in ids or ["name"]:
            value = getattr(entry, field)
            if (first := first_rows.setdefault((field, value.casefold()), number)) != number:
                advice = "Remove one of them" if ids else "Remove one, or give each a student ID"
                yield number, f"“{value[:60]}” is in row {first} as well. {advice}"


def _fault(entry: Entry) -> str:
    if not any(letter.isalpha() for letter in entry.name):
        return "it has no name"
    if any(len(section) > LONGEST_SECTION for section in entry.sections):
        return f"its section is longer than {LONGEST_SECTION} characters"
    for name in ("name", *ID_FIELDS):
        field = Student._meta.get_field(name)
        if len(getattr(entry, name)) > field.max_length:  # type: ignore[union-attr,operator]
            return f"its {field.verbose_name} is longer than {field.max_length} characters"  # type: ignore[union-attr]
    for value in (entry.school_id, entry.canvas_id, entry.login):
        if _ROUNDED_BY_A_SPREADSHEET.fullmatch(value):
            return (
                f"a spreadsheet has rounded its id to {value}. Format that column as text and save it again"
            )
    if entry.email:
        try:
            validate_email(entry.email)
        except ValidationError:
            return f"“{entry.email[:60]}” is not an email address"
    return ""
