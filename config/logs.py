"""Log lines for people and for machines, with no secrets in either."""

import json
import logging
import re
import traceback
from datetime import UTC, datetime

# Only these `extra` fields are kept: libraries put requests and task arguments there too.
FIELDS = ("room", "player", "game", "phase", "status_code")
HIDDEN = "[hidden]"
# Each pattern's first group stays, and the rest of its match is hidden.
SECRETS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"(://[^\s/:@]*:)[^\s/]+(?=@)",  # the password in a service's URL
        r"(\bBearer\s+)[^\s'\"]+",
        r"([?&](?:token|key|code|password|secret)=)[^\s&'\"]+",
        r"(/(?:reset/key|confirm-email|accounts/invitation)/)[^\s/'\"]+",  # links that are mailed out
        r"(/courses/(?:enter|join|teach)/)[^\s/'\"]+",  # links that admit someone to a course
        r"(/screen/)[a-z]{10}\b",  # a projector's link
        r"(['\"]eta['\"]: )['\"][^'\"]+['\"]",  # Celery dumps a message that it can't handle
        r"(DETAIL:  )(?:Failing row|Key \().*",  # PostgreSQL quotes the row that broke a constraint
        r"(input_value=).*(?=, input_type=)",  # pydantic quotes the input that it refused
    )
]


def redact(text: str) -> str:
    for secret in SECRETS:
        text = secret.sub(rf"\1{HIDDEN}", text)
    return text


class TextFormatter(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s", "%Y-%m-%d %H:%M:%S")

    def format(self, record: logging.LogRecord) -> str:
        return redact(super().format(record))


class JsonFormatter(logging.Formatter):
    """One object a line. A traceback shows source lines, never variables."""

    def format(self, record: logging.LogRecord) -> str:
        line: dict[str, object] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "logger": record.name,
            "process": record.process,
            "message": redact(record.getMessage()),
        }
        line |= {name: getattr(record, name) for name in FIELDS if hasattr(record, name)}
        if record.exc_info and record.exc_info[0]:
            line["exception"] = redact("".join(traceback.format_exception(*record.exc_info)))
        return json.dumps(line, default=str)
