"""The text field of every form on the site."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.db import models

from games.files.text import BadText, clean_text

LONGEST_EMAIL = 254
LONGEST_PASSWORD = 4096


class TextField(forms.CharField):
    """Refuses long input before any work is done on it, and cleans the rest with `clean_text`.

    It holds one line, unless its widget is a Textarea. With `strip=False`, as for a password, the text is
    kept exactly as it was typed.
    """

    max_length: int

    def __init__(self, *, max_length: int, **options: Any) -> None:
        super().__init__(max_length=max_length, **options)

    def to_python(self, value: Any) -> Any:
        text = "" if value is None else str(value)
        try:
            if self.strip:
                text = clean_text(text, self.max_length, multiline=isinstance(self.widget, forms.Textarea))
            elif len(text) > self.max_length:
                raise BadText(f"can have at most {self.max_length:,} characters")
        except BadText as bad:
            raise ValidationError(f"This {bad}.", code="bad_text") from None
        return super().to_python(text)


class EmailField(TextField, forms.EmailField):
    def __init__(self, *, max_length: int = LONGEST_EMAIL, **options: Any) -> None:
        super().__init__(max_length=max_length, **options)

    def clean(self, value: Any) -> str:
        return str(super().clean(value)).lower()


class OurTextFields(forms.Form):
    """For a form that Django or allauth defines. Puts our field in place of each of its text fields."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, theirs in self.fields.items():
            if isinstance(theirs, forms.CharField) and not isinstance(theirs, TextField):
                kind = EmailField if isinstance(theirs, forms.EmailField) else TextField
                longest = (
                    LONGEST_PASSWORD if isinstance(theirs.widget, forms.PasswordInput) else LONGEST_EMAIL
                )
                kept = {key: getattr(theirs, key) for key in ("label", "help_text", "required", "widget")}
                self.fields[name] = ours = kind(max_length=longest, **kept)
                ours.strip = theirs.strip


def form_field(column: "models.Field[Any, Any]", **options: Any) -> forms.Field | None:
    """A model form's `formfield_callback`, which gives each text column our field."""
    return column.formfield(**options_for(column) | options)


def options_for(column: "models.Field[Any, Any]") -> dict[str, Any]:
    if not isinstance(column, models.CharField | models.TextField) or column.choices:
        return {}
    return {"form_class": EmailField if isinstance(column, models.EmailField) else TextField}
