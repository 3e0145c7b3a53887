import json
import logging
import sys

import pytest

from config.logs import JsonFormatter, TextFormatter

SECRET = "s3cr3t"


def record(message, exc_info=None, **extra):
    return logging.makeLogRecord({"name": "games", "msg": message, "exc_info": exc_info, **extra})


@pytest.mark.parametrize("formatter", [JsonFormatter(), TextFormatter()])
@pytest.mark.parametrize(
    "message",
    [
        f"Cannot connect to redis://:{SECRET}@127.0.0.1:6379/0",
        f"postgres://burncard:{SECRET}@db/burncard",
        f"Authorization: Bearer {SECRET}",
        f"GET /api/v1/socket?room=3&token={SECRET}",
        f"Internal Server Error: /accounts/password/reset/key/1-{SECRET}/",
        f"Received unregistered task {{'id': '7', 'eta': '{SECRET}', 'retries': 0}}",
        f"violates check constraint\nDETAIL:  Failing row contains (1, {SECRET}).",
        f"Input should be an integer [type=int_parsing, input_value='{SECRET}', input_type=str]",
    ],
)
def test_secrets_are_hidden_in_messages_and_exceptions(formatter, message):
    try:
        raise ValueError(message)
    except ValueError:
        line = formatter.format(record(message, sys.exc_info()))
    assert SECRET not in line
    assert line.count("[hidden]") == 2


def test_a_json_line_has_the_traceback_but_no_variables_or_request():
    def deal(deck):
        raise RuntimeError("misdeal")

    try:
        deal([SECRET])
    except RuntimeError:
        line = JsonFormatter().format(record("two\nlines", sys.exc_info(), room=7, request=SECRET))
    assert "\n" not in line
    assert SECRET not in line
    fields = json.loads(line)
    assert (fields["message"], fields["room"]) == ("two\nlines", 7)
    assert "RuntimeError: misdeal" in fields["exception"]


@pytest.mark.parametrize("name", ["celery.worker.strategy", "celery.app.trace", "celery.beat"])
def test_celery_does_not_log_each_task(name):
    assert not logging.getLogger(name).isEnabledFor(logging.INFO)
