"""The two ways to answer: tap one of some choices, or give one number."""

import re
from dataclasses import dataclass

from django import forms
from django.core.exceptions import ValidationError

from games.rules.refusal import Refusal

LONGEST_NUMBER = 20
# Many phones offer only a comma. Before one or two digits it can't be a separator of thousands.
_DECIMAL_COMMA = re.compile(r",(?=\d{1,2}$)")


@dataclass(frozen=True, slots=True)
class Choice:
    """Neighbouring choices with the same `group` are shown side by side, under that heading."""

    label: str
    detail: str = ""
    group: str = ""


@dataclass(frozen=True, slots=True)
class Choices:
    """The answer is the index of a choice."""

    choices: tuple[Choice, ...]

    def read(self, typed: str) -> float:
        if typed not in map(str, range(len(self.choices))):
            raise Refusal("bad_answer", "Choose one of the answers shown.")
        return int(typed)

    @property
    def low(self) -> int:
        """The lowest answer that can be given, as for a Number."""
        return 0

    @property
    def groups(self) -> list[tuple[str, list[tuple[int, Choice]]]]:
        grouped: dict[str, list[tuple[int, Choice]]] = {}
        for index, choice in enumerate(self.choices):
            grouped.setdefault(choice.group, []).append((index, choice))
        return list(grouped.items())


@dataclass(frozen=True, slots=True)
class Number:
    """A number from `low` to `high`. It is entered on a slider that opens at `start`, or else on a keypad."""

    label: str
    low: int
    high: int
    unit: str = ""
    start: int | None = None
    decimals: int = 2

    def read(self, typed: str) -> float:
        text = typed.strip().strip("$¢%").strip()
        wanted = f"{'a number' if self.decimals else 'a whole number'} from {self.low} to {self.high}"
        text = _DECIMAL_COMMA.sub(".", text)
        if "," in text:
            raise Refusal("bad_answer", f"A comma could be read two ways. Give {wanted}, without one.")
        field = forms.DecimalField(min_value=self.low, max_value=self.high, decimal_places=self.decimals)
        try:
            return float(field.clean(text if len(text) <= LONGEST_NUMBER else ""))
        except ValidationError:
            raise Refusal("bad_answer", f"{self.label} must be {wanted}.") from None
