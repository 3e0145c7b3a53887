"""Keeps NULs and strange character sets away from the views. PostgreSQL can't store or compare a NUL."""

import codecs
from collections.abc import Awaitable, Callable
from http import HTTPStatus
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict, parse_cookie
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import parse_header_parameters

NUL = "\x00"
# What a browser puts in place of a NUL in a page.
REPLACEMENT = "\ufffd"

Application = Callable[..., Awaitable[None]]


class PlainTextMiddleware(MiddlewareMixin):
    """A form must be UTF-8 with no NUL. In an address a NUL only matches nothing."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        is_utf8 = codecs.lookup(request.encoding or "utf-8").name == "utf-8"
        request.encoding = "utf-8"
        request.path_info = request.path_info.replace(NUL, REPLACEMENT)
        request.COOKIES = {name: value for name, value in request.COOKIES.items() if NUL not in value}
        query = request.META.get("QUERY_STRING", "")
        if "%00" in query:
            request.GET = QueryDict(query.replace("%00", REPLACEMENT))
        if request.method != "POST":
            return None
        if not is_utf8:
            return _refusal("Send the form as UTF-8.")
        try:
            texts = [text for name, values in request.POST.lists() for text in (name, *values)]
        except (LookupError, ValueError):
            return _refusal("A part of the form names a character set that we can't read.")
        if any(NUL in text for text in texts):
            return _refusal("The form holds a NUL character. Go back, and type any pasted text again.")
        return None


def _refusal(reason: str) -> HttpResponse:
    return HttpResponse(render_to_string("400.html", {"reason": reason}), status=HTTPStatus.BAD_REQUEST)


def without_unreadable_headers(application: Application) -> Application:
    """For what no middleware can catch: a socket's cookies, and a header that stops a request being built."""

    async def cleaned(scope: dict[str, Any], receive: Any, send: Any) -> None:
        headers = []
        for name, value in scope["headers"]:
            if name == b"cookie" and scope["type"] == "websocket":
                cookies = [cookie for cookie in value.split(b";") if _is_readable_cookie(cookie)]
                headers.append((name, b";".join(cookies)))
            elif name != b"content-type" or _is_readable_content_type(value):
                headers.append((name, value))
        await application({**scope, "headers": headers}, receive, send)

    return cleaned


def _is_readable_cookie(cookie: bytes) -> bool:
    # Parsing turns the escape "\000" into a NUL.
    return NUL not in "".join(parse_cookie(cookie.decode("latin-1")).values())


def _is_readable_content_type(value: bytes) -> bool:
    try:
        _, parameters = parse_header_parameters(value.decode("latin-1"))
        # Raises for a codec that is unknown or, like "hex", isn't for text.
        b"a=b&".decode(parameters.get("charset", "utf-8"), "replace")
    except (LookupError, ValueError):
        return False
    return True
