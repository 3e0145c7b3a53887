from datetime import UTC, datetime

import pytest

from games.markets.reading.batch import Closed, Reading
from tests.markets.builders import event, market, read


@pytest.mark.parametrize(
    "reply",
    [
        {"events": [event(market())], "next_cursor": "a"},
        [event(market())],
        event(market()),
        [{"events": [event(market())], "next_cursor": "a"}],
        [event(market()) | {"tags": "All, World"}],
        [event({key.upper(): value for key, value in market().items()})],
        [event(market(updatedAt="2025-05-07 12:00:57", oneDayPriceChange=" "))],
        "ID;Question;Outcomes;Outcome prices;One week price change;Closed;Volume;Updated at;Events\n"
        "1.0;Will thing 1 happen?;['Yes', 'No'];['0.65', '0.35'];0,25;FALSE;1.200,40;07.05.2025 12:00:57;"
        "[{'id': '9', 'tags': [{'slug': 'world'}], 'closed': False}]",
        [market(events=[{"id": 9, "tags": [{"label": "World"}]}])],
        [event(market(outcomes=["Yes", "No"], outcomePrices=[0.65, 0.35]))],
        [event(market(outcomes='["No", "Yes"]', outcomePrices='["0.35", "0.65"]', oneWeekPriceChange=-0.25))],
    ],
)
def test_every_shape_of_reply_gives_the_same_market(reply):
    assert read(reply).news == [
        Reading(
            key="1",
            question="Will thing 1 happen?",
            category="World",
            earlier=40,
            current=65,
            span="1w",
            volume=1200,
            as_of=datetime(2025, 5, 7, 12, 0, 57, tzinfo=UTC),
            event="9",
            source="Polymarket",
        )
    ]


@pytest.mark.parametrize(
    ("week", "month", "day", "expected"),
    [
        (0.1, 0.2, 0.3, ("1w", 55)),
        (0.001, -0.2, 0.3, ("1m", 85)),
        (None, None, 0.3, ("1d", 35)),
        (0.9, None, 0.01, ("1d", 64)),
    ],
)
def test_the_first_span_with_a_usable_move_is_taken(week, month, day, expected):
    changes = {"oneWeekPriceChange": week, "oneMonthPriceChange": month, "oneDayPriceChange": day}
    [reading] = read([event(market(**changes))]).news
    assert (reading.span, reading.earlier) == expected


@pytest.mark.parametrize(
    ("tags", "question", "category"),
    [
        (["politics", "world"], "Q?", "World"),
        (["finance", "crypto"], "Q?", "Crypto"),
        (["economy", "politics"], "Will Bitcoin rise?", "Macro"),
        (["pop-culture", "all"], "Q?", "Culture"),
        (["all"], "Will Spain win the FIFA World Cup?", "Sports"),
        ([], "Will Eastvale win the 2025–26 Serie A?", "Sports"),
        ([], "Will Northport lift the Carabao Cup?", "Sports"),
        (["bundesliga"], "Q?", "Sports"),
        ([], "Will the Arab League meet in May?", ""),
        ([], "Will it rain again?", ""),
    ],
)
def test_tags_decide_the_category_and_then_words(tags, question, category):
    assert read([event(market(question=question), tags=tags)]).news[0].category == category


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"outcomes": '["Up", "Down"]'}, "not a Yes/No market"),
        ({"outcomePrices": None}, "no prices"),
        ({"oneWeekPriceChange": None}, "no earlier price"),
        ({"outcomePrices": "[0.6,"}, "malformed outcomePrices"),
        ({"outcomePrices": '["NaN", "1"]'}, "malformed outcomePrices"),
        ({"outcomePrices": '["65", "35"]'}, "malformed outcomePrices"),
        ({"outcomePrices": '["0.6"]'}, "malformed outcomePrices"),
        ({"oneWeekPriceChange": "up"}, "malformed oneWeekPriceChange"),
        ({"outcomes": "[" * 5000}, "malformed outcomes"),
        ({"tags": "[" * 5000}, "malformed tags"),
        ({"id": None}, "malformed id"),
        ({"question": "\x00"}, "malformed question"),
        ({"question": "\ud800"}, "malformed question"),
        ({"question": "x" * 201}, "question longer than 200 characters"),
    ],
)
def test_an_unusable_market_is_skipped_and_spares_its_neighbor(fields, reason):
    batch = read([event(market(**fields), market("2"))])
    assert [skipped.reason for skipped in batch.skipped] == [reason]
    assert [reading.key for reading in batch.news] == ["2"]


def test_closed_and_inactive_markets_are_found_inside_open_events():
    batch = read(
        [
            event(market("1", closed=True), market("2", active=False), market("3")),
            event(market("4"), closed=True),
        ]
    )
    assert [item.key for item in batch.news if isinstance(item, Closed)] == ["1", "2", "4"]
