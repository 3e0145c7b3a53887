"""The text field of every form on the site."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.db import models

from games.files.text import BadText, clean_text

LONGEST_EMAIL = 254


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
                raise BadText(f"is longer than {self.max_length:,} characters")
        except BadText as bad:
            raise ValidationError(f"This {bad}.", code="bad_text") from None
        return text or self.empty_value


class EmailField(TextField, forms.EmailField):
    def __init__(self, *, max_length: int = LONGEST_EMAIL, **options: Any) -> None:
        super().__init__(max_length=max_length, **options)


def form_field(column: "models.Field[Any, Any]", **options: Any) -> forms.Field | None:
    """A model form's `formfield_callback`, which gives each text column our field."""
    if isinstance(column, models.CharField | models.TextField) and not column.choices:
        options.setdefault("form_class", EmailField if isinstance(column, models.EmailField) else TextField)
    return column.formfield(**options)
