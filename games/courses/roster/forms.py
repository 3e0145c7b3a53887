"""Adding a class list takes two forms: one brings the list, and the other confirms how it is read."""

from dataclasses import astuple, dataclass, replace
from typing import Any

from django import forms
from django.core import signing

from accounts.fields import TextField
from games.courses.roster.columns import KINDS
from games.courses.roster.tables import MOST_CHARACTERS, NO_HEADER, find_table
from games.files.problems import BadFile
from games.files.sheets import HEADER_WITHIN
from games.files.text import excerpt
from games.files.workbooks import FileText, file_text

_CELLS_SHOWN = 2
# Django refuses a form of over 1,000 fields. Further columns keep their guess.
_COLUMNS_OFFERED = 300


class RosterForm(forms.Form):
    text = TextField(
        label="Paste a list",
        max_length=MOST_CHARACTERS,
        required=False,
        strip=False,
        widget=forms.Textarea(
            {"rows": 8, "spellcheck": "false", "placeholder": "Name, Student ID\nAda Lovelace, 1815"}
        ),
        help_text="Cells copied from a spreadsheet, addresses from a mail, or just one name on each line.",
    )
    file = forms.FileField(
        label="Or choose a file",
        required=False,
        allow_empty_file=True,
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx"}),
        help_text="Excel (.xlsx) or CSV, up to 2 MB, as from Canvas, Moodle or Google Classroom.",
    )

    def read(self) -> FileText:
        """Raises BadFile."""
        if upload := self.cleaned_data["file"]:
            if upload.size > MOST_CHARACTERS:
                raise BadFile("it is far too large for a class list.")
            return file_text(upload.read(), MOST_CHARACTERS)
        return FileText(self.cleaned_data["text"])


@dataclass(frozen=True)
class Shown:
    """A list and how it was read. The preview carries it, signed, so that only what was seen is stored."""

    text: str
    note: str
    # None until the teacher chooses one.
    header_row: int | None = None
    row_shown: int | None = None
    kinds: list[str] | None = None

    def signed(self, course_key: str) -> str:
        return signing.dumps(astuple(self), salt=f"list-{course_key}", compress=True)

    @classmethod
    def from_signed(cls, signed: str, course_key: str) -> "Shown":
        try:
            return cls(*signing.loads(signed, salt=f"list-{course_key}"))
        except signing.BadSignature:
            raise BadFile("it was changed on the way. Please send it again.") from None

    def changed_by(self, posted: Any) -> "Shown":
        """With the teacher's choices. Another header makes other columns, so they are guessed again."""
        row = posted.get("header_row")
        if row in map(str, range(HEADER_WITHIN + 1)) and int(row) != self.row_shown:
            return Shown(self.text, self.note, int(row))
        chosen = [(posted.get(f"column-{place}"), kind) for place, kind in enumerate(self.kinds or ())]
        return replace(self, kinds=[new if new in KINDS else old for new, old in chosen])


class ColumnsForm(forms.Form):
    """The preview's choices. Raises BadFile if the list has no table."""

    header_row = forms.TypedChoiceField(label="Headings are in", coerce=int)

    def __init__(self, asked: Shown) -> None:
        super().__init__()
        self.table = table = find_table(asked.text, asked.header_row)
        self.kinds = asked.kinds or [column.kind for column in table.columns]
        self.shown = replace(asked, row_shown=table.header_row, kinds=self.kinds)
        last = min(HEADER_WITHIN, max([table.header_row, *table.rows, *table.problems]))
        rows = [(NO_HEADER, "No row"), *((row, f"Row {row}") for row in range(1, last + 1))]
        self.fields["header_row"].choices = rows  # type: ignore[attr-defined]
        self.initial["header_row"] = table.header_row
        self.used: list[forms.BoundField] = []
        self.ignored: list[forms.BoundField] = []
        for place, (column, kind) in enumerate(zip(table.columns, self.kinds, strict=True)):
            if (column.heading or column.cells) and place < _COLUMNS_OFFERED:
                name = f"column-{place}"
                self.fields[name] = forms.ChoiceField(
                    label=excerpt(column.heading, 40) or f"Column {place + 1}",
                    choices=KINDS,
                    initial=kind,
                    required=False,
                    help_text=" · ".join(excerpt(cell, 30) for cell in column.cells[:_CELLS_SHOWN])
                    or "Empty",
                )
                # By the guess, so that a column stays in its place when the teacher changes it.
                (self.used if column.kind else self.ignored).append(self[name])
        self.ignored_headings = [each.label for each in self.used + self.ignored if not each.initial]
        self.is_unfolded = not self.used or any(each.initial for each in self.ignored)
