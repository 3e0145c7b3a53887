import re
from uuid import UUID

from django import forms

from accounts.fields import TextField
from games.rooms.models import CODE_LENGTH, CODE_LETTERS
from games.rules.verify import MAX_RECORD_MEGABYTES

LONGEST_PASTE = 300
_UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)
_ROOM_CODE = re.compile(rf"(?:^|/)([{CODE_LETTERS}]{{{CODE_LENGTH}}})\b", re.IGNORECASE)
_VERBATIM = {"autocomplete": "off", "autocapitalize": "none", "spellcheck": "false"}


class LookUpForm(forms.Form):
    id = TextField(
        label="Game id, or a link to its replay or room",
        max_length=LONGEST_PASTE,
        widget=forms.TextInput(_VERBATIM),
        error_messages={"required": "Paste the game's id, or a link to its replay or room."},
    )
    seed = TextField(
        label="Seed (optional)",
        help_text="With a Polyzoa table's seed, the deck is rebuilt from it alone.",
        required=False,
        max_length=LONGEST_PASTE,
        widget=forms.TextInput(_VERBATIM),
    )

    def clean_id(self) -> UUID | str:
        """A game's id, or else a room's code."""
        pasted = self.cleaned_data["id"]
        if found := _UUID.search(pasted):
            return UUID(found[0])
        if codes := _ROOM_CODE.findall(pasted):
            return str(codes[-1]).lower()
        raise forms.ValidationError(
            "That holds no game id or room link. An id looks like 3f2b8c1e-7a4d-4e09-b6c5-91d0a2e4f783."
        )

    def clean_seed(self) -> str:
        seed: str = self.cleaned_data["seed"].strip("\"', ").lower()
        if seed and not re.fullmatch("[0-9a-f]{64}", seed):
            raise forms.ValidationError("A seed is exactly 64 hex digits: 0 to 9 and a to f.")
        return seed


class UploadForm(forms.Form):
    record = forms.FileField(
        label="A game's record",
        help_text=f"The .json file of one lot or table, from any site. Up to {MAX_RECORD_MEGABYTES} MB.",
        widget=forms.FileInput({"accept": ".json,application/json"}),
        error_messages={"required": "Choose a record to check."},
    )
