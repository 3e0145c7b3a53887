"""Replies of Polymarket's Gamma API: events or markets, bare or in the keyset envelope."""

import json
from datetime import UTC, datetime
from decimal import Decimal
from typing import Annotated, Any

from django.utils.text import Truncator, slugify
from pydantic import (
    AfterValidator,
    AwareDatetime,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
)
from pydantic.alias_generators import to_camel

from games.markets.models import KEY_LENGTH, POLYMARKET, QUESTION_LENGTH, Span
from games.markets.reading.batch import MOST_VOLUME, BadFile, Batch, Closed, Reading, Skipped, tidy, to_cents
from games.markets.reading.categories import category_of_tags, category_of_words
from games.rules.auction.making import is_usable

_InsideAString = BeforeValidator(lambda value: json.loads(value) if isinstance(value, str) else value)
_Text = Annotated[str, AfterValidator(tidy)]
_Id = Annotated[_Text, Field(min_length=1, max_length=KEY_LENGTH)]
_Change = Annotated[Decimal, Field(ge=-1, le=1)] | None


class _Shape(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, coerce_numbers_to_str=True)


class _Tag(_Shape):
    slug: str | None = None
    label: str | None = None


class _Listed(_Shape):
    """What events and markets have in common."""

    active: bool | None = None
    closed: bool | None = None
    archived: bool | None = None
    updated_at: AwareDatetime | None = Field(
        default=None, gt=datetime(2000, 1, 1, tzinfo=UTC), lt=datetime(3000, 1, 1, tzinfo=UTC)
    )
    category: str | None = None
    tags: list[_Tag] | None = None

    def labels(self) -> set[str]:
        return {slugify(tag.slug or tag.label or "") for tag in self.tags or ()} | {
            slugify(self.category or "")
        }


class _Event(_Listed):
    id: _Id | None = None


class _Market(_Listed):
    id: _Id
    question: Annotated[_Text, Field(min_length=1)]
    outcomes: Annotated[list[str] | None, _InsideAString] = None
    outcome_prices: Annotated[list[Decimal] | None, _InsideAString] = None
    one_day_price_change: _Change = None
    one_week_price_change: _Change = None
    one_month_price_change: _Change = None
    volume: Annotated[Decimal, Field(ge=0, le=MOST_VOLUME)] | None = None
    events: list[_Event] | None = None


def read_reply(reply: Any, now: datetime, *, live: bool = False) -> Batch:
    """A live reply is true now. A saved one is dated by its own time stamps."""
    batch = Batch()
    for item in _items(reply):
        if not (isinstance(item, dict) and "question" not in item and {"markets", "title"} & item.keys()):
            batch.add(_read_market(item, None, now, live))
        elif isinstance(markets := item.get("markets"), list):
            for market in markets:
                batch.add(_read_market(market, item, now, live))
        else:
            batch.add(Skipped(_name(item, "title"), "an event without markets"))
    return batch


def _items(reply: Any) -> list[Any]:
    if isinstance(reply, list):
        return reply
    if isinstance(reply, dict):
        if "id" in reply:
            return [reply]
        for key in ("events", "markets", "data"):
            if isinstance(items := reply.get(key), list):
                return items
    raise BadFile("it is JSON, but not a Polymarket reply: it has no list of events or markets.")


def _name(item: Any, key: str) -> str:
    name = item.get(key) or f"id {item.get('id')}" if isinstance(item, dict) else item
    return Truncator(tidy(str(name)[:500])).chars(80)


def _read_market(raw: Any, raw_event: Any, now: datetime, live: bool) -> Reading | Closed | Skipped:
    try:
        market = _Market.model_validate(raw)
        event = _Event.model_validate(raw_event) if raw_event else (market.events or [_Event()])[0]
    except ValidationError as error:
        where = error.errors()[0]["loc"]
        return Skipped(_name(raw, "question"), f"malformed {where[0]}" if where else "malformed")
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
        return Skipped(_name(raw, "question"), f"question longer than {QUESTION_LENGTH} characters")
    span, earlier, current = prices
    tagged = category_of_tags(market.labels() | event.labels())
    return Reading(
        key=market.id,
        question=market.question,
        category=tagged or category_of_words(market.question),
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
