"""A record as the file that people download."""

import json

from games.rules.records import Record


def file_name(record: Record) -> str:
    return f"{record['game']}-{record['id']}.json"


def as_file(record: Record) -> bytes:
    return json.dumps(record, ensure_ascii=False, indent=1).encode() + b"\n"
