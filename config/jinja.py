"""The engine of the `.jinja` templates, which draw the part of a room that is pushed to its viewers."""

import re
from collections.abc import Iterator, MutableMapping
from functools import cache, lru_cache
from typing import Any

from django.contrib.humanize.templatetags.humanize import ordinal
from django.templatetags.static import static
from django.urls import reverse
from jinja2 import Environment, StrictUndefined
from jinja2.ext import Extension
from jinja2.lexer import TOKEN_DATA, Token, TokenStream

from config import formatting
from games.rooms import rematch
from games.rooms.web.jinja import game_filters
from games.rooms.web.labels import initials, label


class SqueezeWhitespace(Extension):
    """Drops a template's indentation once, as it is compiled, rather than from every push."""

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        for token in stream:
            is_text = token.type == TOKEN_DATA
            yield token._replace(value=re.sub(r"\s*\n\s*", " ", token.value)) if is_text else token


class FixedGlobals(Environment):
    """Jinja copies a template's globals for each include, which is far quicker from a plain dict."""

    def make_globals(self, d: MutableMapping[str, Any] | None) -> dict[str, Any]:
        return {**self.globals, **(d or {})}


def environment(**options: Any) -> Environment:
    options |= {"autoescape": True, "undefined": StrictUndefined}
    engine = FixedGlobals(**options, extensions=[SqueezeWhitespace], cache_size=-1)
    engine.globals.update(static=cache(static), url=lru_cache(maxsize=256)(_url), REMATCH_OFFER=rematch.OFFER)
    engine.filters.update(formatting.register.filters, initials=initials, label=label, ordinal=ordinal)
    for filters in game_filters.parts():
        engine.filters.update(filters)
    return engine


def _url(name: str, *arguments: str) -> str:
    return reverse(name, args=arguments)
