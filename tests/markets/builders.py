import json
from io import BytesIO

from games.markets.reading.files import read_file

HEADER = "id,question,category,yes_price,earlier_yes_price,earlier_span,volume,as_of,event_id"


def row(key="1", question="Will it rain?", price="0.65", earlier="0.40", volume="1200", as_of="2025-04-30"):
    return f"{key},{question},World,{price},{earlier},1w,{volume},{as_of},9"


def sheet(*rows, header=HEADER):
    return "\n".join([header, *rows]) + "\n"


def market(key="1", **fields):
    return {
        "id": key,
        "question": f"Will thing {key} happen?",
        "outcomes": '["Yes", "No"]',
        "outcomePrices": '["0.65", "0.35"]',
        "oneWeekPriceChange": 0.25,
        "active": True,
        "closed": False,
        "volume": "1200.4",
        "updatedAt": "2025-05-07T12:00:57.898204Z",
    } | fields


def event(*markets, tags=("world",), **fields):
    return {
        "id": "9",
        "title": "Things",
        "tags": [{"slug": tag} for tag in tags],
        "markets": markets,
    } | fields


def read(content, source=""):
    if not isinstance(content, str | bytes):
        content = json.dumps(content)
    return read_file(
        "markets.csv", BytesIO(content.encode() if isinstance(content, str) else content), source
    )
