"""Replies of Polymarket's Gamma API: events or markets, bare or in the keyset envelope."""

from collections.abc import Iterator
from datetime import UTC, datetime
from decimal import Decimal
from functools import cache
from itertools import islice
from typing import Annotated, Any

from django.utils.text import slugify
from pydantic import (
    AfterValidator,
    AwareDatetime,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    model_validator,
)
from pydantic.alias_generators import to_camel
from pydantic_core import from_json

from games.files.problems import BadFile
from games.files.text import clean_text, excerpt
from games.markets.models import KEY_LENGTH, LABEL_LENGTH, POLYMARKET, QUESTION_LENGTH, Span
from games.markets.reading.batch import (
    MOST_MARKETS,
    MOST_VOLUME,
    Batch,
    Closed,
    Item,
    Place,
    Reading,
    Skipped,
    to_cents,
)
from games.markets.reading.categories import category_of_tags, category_of_words
from games.markets.reading.dates import read_date
from games.rules.auction.making import is_usable

FORMS_READ = (
    "Burncard reads a CSV file with the columns question, category, yes_price, earlier_yes_price and as_of, "
    "and Polymarket's events or markets saved as JSON, JSON Lines or CSV."
)
TOO_MANY = f"it has more than {MOST_MARKETS:,} markets, which is the limit for one file."
_LONGEST_INNER_LIST = 20_000
_LONGEST_DATE = 60
_LONGEST_TEXT = 10_000
_MOST_TAGS = 100


def _list_in_a_string(value: Any) -> Any:
    """Gamma sends some lists as JSON inside a string."""
    return from_json(value[:_LONGEST_INNER_LIST]) if isinstance(value, str) else value


def _tag_list(value: Any) -> Any:
    """Tags are objects in Gamma's own replies, and often plain words in a copy that a script saved."""
    if isinstance(value, str):
        value = _list_in_a_string(value) if value.startswith("[") else value[:_LONGEST_INNER_LIST].split(",")
    if isinstance(value, list):
        return [{"label": tag} if isinstance(tag, str) else tag for tag in value[:_MOST_TAGS]]
    return value


def _moment(value: Any) -> Any:
    return read_date(value, None) if isinstance(value, str) and len(value) <= _LONGEST_DATE else value


# An error for each bad item of a long list would take far more memory than the list.
_OneError = Field(fail_fast=True)
_InsideAString = BeforeValidator(_list_in_a_string)
_Text = Annotated[str, AfterValidator(lambda text: clean_text(text, _LONGEST_TEXT))]
_Id = Annotated[_Text, Field(min_length=1, max_length=KEY_LENGTH)]
_Change = Annotated[Decimal, Field(ge=-1, le=1)] | None


class _Shape(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _as_gamma_wrote_it(cls, raw: Any) -> Any:
        """Tools respell keys, as in `outcome_prices`, and write a missing value as an empty string."""
        if not isinstance(raw, dict):
            return raw
        keys = _gamma_keys(cls)
        return {
            keys[folded]: value
            for key, value in raw.items()
            if (folded := _fold(key)) in keys and not (isinstance(value, str) and not value.strip())
        }


def _fold(key: str) -> str:
    return key.replace("_", "").replace("-", "").replace(" ", "").lower()


@cache
def _gamma_keys(shape: type[_Shape]) -> dict[str, str]:
    return {_fold(name): to_camel(name) for name in shape.model_fields}


class _Tag(_Shape):
    slug: str | None = None
    label: str | None = None


class _Listed(_Shape):
    """What events and markets have in common."""

    active: bool | None = None
    closed: bool | None = None
    archived: bool | None = None
    updated_at: Annotated[AwareDatetime, BeforeValidator(_moment)] | None = Field(
        default=None, gt=datetime(2000, 1, 1, tzinfo=UTC), lt=datetime(3000, 1, 1, tzinfo=UTC)
    )
    category: str | None = None
    tags: Annotated[list[_Tag], _OneError, BeforeValidator(_tag_list)] | None = None

    def labels(self) -> set[str]:
        names = [self.category, *(tag.slug or tag.label for tag in self.tags or ())]
        return {slugify((name or "")[:LABEL_LENGTH]) for name in names}


class _Event(_Listed):
    id: _Id | None = None
    title: str | None = None


class _Market(_Listed):
    id: _Id
    question: Annotated[_Text, Field(min_length=1)]
    outcomes: Annotated[list[str], _OneError, _InsideAString] | None = None
    outcome_prices: Annotated[list[Decimal], _OneError, _InsideAString] | None = None
    one_day_price_change: _Change = None
    one_week_price_change: _Change = None
    one_month_price_change: _Change = None
    volume: Annotated[Decimal, Field(ge=0, le=MOST_VOLUME)] | None = None
    events: Annotated[list[_Event], _OneError, _InsideAString] | None = None


def read_reply(reply: Any, now: datetime, *, live: bool = False, file: str = "") -> Batch:
    """A live reply is true now. A saved one is dated by its own time stamps."""
    listed = list(islice(_markets_in(reply), MOST_MARKETS + 1))
    if len(listed) > MOST_MARKETS:
        raise BadFile(TOO_MANY)
    if not live and not any(_has_key(market, "question") for market, _ in listed):
        raise BadFile(f"none of it reads as a Polymarket market, so it is not a form we read. {FORMS_READ}")
    batch = Batch()
    for number, (market, event) in enumerate(listed, start=1):
        batch.add(read_market(market, event, now, live=live), Place(file, "market", number))
    return batch


def _markets_in(reply: Any) -> Iterator[tuple[Any, _Event | str | None]]:
    """Each market with its event: None if it is listed bare, or else why the event can't be used."""
    for item in _items(reply):
        if _has_key(item, "question") or not (_has_key(item, "markets") or _has_key(item, "title")):
            yield item, None
        elif isinstance(markets := item.get("markets"), list):
            try:
                event: _Event | str = _Event.model_validate(item)
            except ValidationError as error:
                event = _malformed(error)
            yield from ((market, event) for market in markets)
        else:
            yield item, "an event without markets"


def _items(reply: Any) -> list[Any]:
    if isinstance(reply, list):
        return [item for each in reply for item in _page(each) or [each]]
    if _has_key(reply, "id"):
        return [reply]
    if (items := _page(reply)) is None:
        raise BadFile(f"it is JSON, but not a Polymarket reply, so it is not a form we read. {FORMS_READ}")
    return items


def _page(envelope: Any) -> list[Any] | None:
    """The list inside one page of a listing. A file may hold several pages."""
    if not isinstance(envelope, dict) or _has_key(envelope, "id") or _has_key(envelope, "title"):
        return None
    lists = (envelope.get(key) for key in ("events", "markets", "data"))
    return next((items for items in lists if isinstance(items, list)), None)


def _has_key(item: Any, key: str) -> bool:
    return isinstance(item, dict) and (key in item or key in map(_fold, item))


def _name(item: Any) -> str:
    if isinstance(item, dict):
        item = item.get("question") or item.get("title") or f"id {item.get('id')}"
    return excerpt(str(item), 80)


def _malformed(error: ValidationError) -> str:
    where = error.errors(include_input=False)[0]["loc"]
    return f"malformed {where[0]}" if where else "malformed"


def read_market(raw: Any, listed_in: _Event | str | None, now: datetime, *, live: bool = False) -> Item:
    if isinstance(listed_in, str):
        return Skipped(_name(raw), listed_in)
    try:
        market = _Market.model_validate(raw)
    except ValidationError as error:
        return Skipped(_name(raw), _malformed(error))
    event = listed_in or (market.events or [_Event()])[0]
    stamp = now if live else market.updated_at or event.updated_at
    as_of = (stamp or now).astimezone(UTC).replace(microsecond=0)
    if market.closed or market.archived or event.closed or event.archived:
        return Closed(market.id, market.question, as_of, "closed")
    if market.active is False or event.active is False:
        return Closed(market.id, market.question, as_of, "not active")
    prices = _prices(market)
    if isinstance(prices, str):
        return Skipped(market.question, prices)
    if len(market.question) > QUESTION_LENGTH:
        return Skipped(_name(raw), f"question longer than {QUESTION_LENGTH} characters")
    span, earlier, current = prices
    labels = market.labels() | event.labels()
    tagged = category_of_tags(labels)
    context = ", ".join([(event.title or "")[:QUESTION_LENGTH], *sorted(labels)]).replace("-", " ")
    return Reading(
        key=market.id,
        question=market.question,
        category=tagged or category_of_words(market.question) or category_of_words(context),
        category_guessed=not tagged,
        earlier=earlier,
        current=current,
        span=span,
        as_of=as_of,
        date_guessed=stamp is None,
        event=event.id or "",
        volume=None if market.volume is None else round(market.volume),
        source=POLYMARKET,
    )


def _prices(market: _Market) -> tuple[str, int, int] | str:
    """The span, and YES's price then and now, over the first span with a usable move. Else why not."""
    outcomes = [outcome.strip().casefold() for outcome in market.outcomes or ()]
    if sorted(outcomes) != ["no", "yes"]:
        return "not a Yes/No market"
    if not market.outcome_prices or not any(market.outcome_prices):
        return "no prices"
    if len(market.outcome_prices) != len(outcomes) or not all(0 <= p <= 1 for p in market.outcome_prices):
        return "malformed outcomePrices"
    price = market.outcome_prices[outcomes.index("yes")]
    # Changes are those of the first outcome.
    sign = 1 if outcomes[0] == "yes" else -1
    changes = {
        Span.WEEK: market.one_week_price_change,
        Span.MONTH: market.one_month_price_change,
        Span.DAY: market.one_day_price_change,
    }
    moves = [
        (span.value, to_cents(price - sign * change), to_cents(price))
        for span, change in changes.items()
        if change is not None and 0 <= price - sign * change <= 1
    ]
    if not moves:
        return "no earlier price"
    return next((move for move in moves if is_usable(move[1], move[2])), moves[0])
