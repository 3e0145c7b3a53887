from collections.abc import Callable
from contextlib import suppress

from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse

Handler = Callable[[HttpRequest], HttpResponse]


def content_security_policy(get_response: Handler) -> Handler:
    """Only our own files may run or style a page: no inline script, and no style attribute."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        sockets = "'self'"
        # A bad host has been refused already, and the page that says so opens no socket.
        with suppress(DisallowedHost):
            # Older Safari doesn't count a socket to the same host as 'self'.
            sockets += f" {'wss' if request.is_secure() else 'ws'}://{request.get_host()}"
        response.headers.setdefault(
            "Content-Security-Policy",
            f"default-src 'self'; connect-src {sockets}; img-src 'self' data:; object-src 'none'; "
            "base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
        )
        return response

    return middleware
