from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from accounts.fields import TextField, form_field
from accounts.models import Player
from accounts.moderation import FreshForm
from games.auction.curating import store
from games.auction.curating.checks import LARGEST_SIZE, check_lot
from games.auction.curating.reading import MOST_LOTS, MOST_MEGABYTES, Draft, read_lots, standard_category
from games.auction.models import CuratedLot
from games.markets.models import LABEL_LENGTH, QUESTION_LENGTH
from games.rules.auction.lot import HIGHEST_PRICE, LOT_SIZE, LOWEST_PRICE, Lot, Position
from games.rules.money import Cents, dollars, parse_dollars
from games.rules.refusal import Refusal


class DollarsField(TextField):
    def __init__(self, label: str) -> None:
        super().__init__(max_length=40, label=label, widget=forms.TextInput({"inputmode": "decimal"}))

    def clean(self, value: Any) -> Cents:
        text = super().clean(value)
        if text.startswith(("-", "−")):
            raise ValidationError("A range can't go below $0.")
        try:
            return parse_dollars(text)
        except Refusal as refusal:
            raise ValidationError(str(refusal)) from None


def _price() -> forms.IntegerField:
    return forms.IntegerField(min_value=LOWEST_PRICE, max_value=HIGHEST_PRICE, widget=forms.HiddenInput)


class PositionForm(forms.Form):
    """The editor's script copies the hidden fields from the catalogue."""

    market = TextField(max_length=QUESTION_LENGTH, widget=forms.HiddenInput)
    side = forms.ChoiceField(choices=[("YES", "YES"), ("NO", "NO")])
    entry = _price()
    current = _price()
    size = forms.IntegerField(min_value=1, max_value=LARGEST_SIZE)
    source = TextField(max_length=LABEL_LENGTH, required=False, widget=forms.HiddenInput)
    as_of = TextField(max_length=10, required=False, widget=forms.HiddenInput)


class LotForm(FreshForm, forms.ModelForm[CuratedLot]):
    """When it is valid, `lot` holds the cards and the range."""

    bottom = DollarsField(label="Range from ($)")
    top = DollarsField(label="Range to ($)")
    lot: Lot

    class Meta:
        model = CuratedLot
        fields = ["title", "category", "is_active"]
        formfield_callback = form_field
        labels = {"title": "Title (for staff only)"}
        widgets = {"category": forms.TextInput({"list": "categories"})}

    def __init__(self, data: Any, instance: CuratedLot, curator: Player) -> None:
        self.curator = curator
        bounds = {"bottom": instance.low, "top": instance.high} if instance.pk else {}
        initial = {name: dollars(amount).removeprefix("$") for name, amount in bounds.items()}
        super().__init__(data, instance=instance, initial=initial, label_suffix="")
        # A stored lot is retired and restored from the list, so an old editor can't put it back in play.
        self.fields["is_active"].disabled = instance.pk is not None
        saved = instance.positions.order_by("pk") if instance.pk else []
        stored = dict(enumerate(map(forms.model_to_dict, saved)))
        self.rows = [
            PositionForm(data, prefix=f"p{index}", initial=stored.get(index), use_required_attribute=False)
            for index in range(LOT_SIZE)
        ]

    def clean(self) -> None:
        super().clean()
        picked = [row for row in self.rows if row["market"].value()]
        if len(picked) < LOT_SIZE:
            raise ValidationError(f"A lot needs {LOT_SIZE} markets, and you have picked {len(picked)}.")
        if problems := [
            f"Position {number}, {name}: {errors[0]}"
            for number, row in enumerate(self.rows, 1)
            for name, errors in row.errors.items()
        ]:
            raise ValidationError(problems)
        if not self.errors:
            given = self.cleaned_data
            positions = tuple(Position(**row.cleaned_data) for row in self.rows)
            self.lot = Lot(standard_category(given["category"]), given["bottom"], given["top"], positions)
            check_lot(self.lot)
            is_changed = store.cards_key(positions) != self.instance.cards_key
            if is_changed and (original := store.lots_with(positions).first()):
                original.seen_by.add(self.curator)
                raise ValidationError(f"“{original}” already has exactly these positions. Change one.")


class MarketSearchForm(forms.Form):
    category = TextField(max_length=LABEL_LENGTH, required=False)
    q = TextField(max_length=QUESTION_LENGTH, required=False)


class UploadForm(forms.Form):
    file = forms.FileField(
        label="JSON file",
        help_text=f"One lot or a list, up to {MOST_LOTS} lots and {MOST_MEGABYTES} MB.",
        widget=forms.FileInput({"accept": ".json,application/json"}),
    )

    def clean_file(self) -> list[Draft]:
        return read_lots(self.cleaned_data["file"])
