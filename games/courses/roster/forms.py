from django import forms

from accounts.fields import TextField
from games.courses.roster.reading import MOST_CHARACTERS, Entry, read_roster
from games.files.problems import BadFile
from games.files.text import decode


class RosterForm(forms.Form):
    text = TextField(
        max_length=MOST_CHARACTERS + 1,
        label="Paste a list",
        required=False,
        strip=False,
        widget=forms.Textarea(
            {"rows": 8, "spellcheck": "false", "placeholder": "Name, Student ID\nAda Lovelace, 1815"}
        ),
        help_text="Cells copied from a spreadsheet, or just one name on each line.",
    )
    file = forms.FileField(
        label="Or choose a file",
        required=False,
        allow_empty_file=True,
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt"}),
        help_text="A CSV file from a spreadsheet, Canvas, Moodle or Google Classroom.",
    )

    def read(self) -> dict[int, Entry]:
        """Raises BadFile."""
        if upload := self.cleaned_data["file"]:
            if upload.size > MOST_CHARACTERS:
                raise BadFile("it is far too large for a class list.")
            return read_roster(decode(upload.read()))
        return read_roster(self.cleaned_data["text"])
