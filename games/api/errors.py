"""Whatever goes wrong under /api/, the answer is an Error."""

import logging
from collections.abc import Awaitable, Callable
from functools import wraps
from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.core.exceptions import RequestDataTooBig, SuspiciousOperation
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers
from django.views.decorators.csrf import csrf_exempt
from ninja.errors import AuthenticationError, HttpError, ValidationError
from pydantic_core import to_json

from games.api.codes import all_codes
from games.client.wire import Error
from games.rooms.capacity import FULL_FOR
from games.rules.refusal import Refusal

logger = logging.getLogger(__name__)


class TryLater(Refusal):
    def __init__(self, code: str, message: str, seconds: int) -> None:
        super().__init__(code, message)
        self.seconds = seconds


def bad_token() -> Refusal:
    return Refusal(
        "bad_token",
        "Send an agent's current token in a header: Authorization: Bearer <token>. "
        "Tokens are issued at /me/agents/.",
    )


def reply(value: object, status: int = HTTPStatus.OK) -> HttpResponse:
    return HttpResponse(to_json(value), content_type="application/json", status=status)


def refuse(refusal: Refusal) -> HttpResponse:
    seconds = refusal.seconds if isinstance(refusal, TryLater) else None
    known = all_codes().get(refusal.code)
    status = known.status if known else HTTPStatus.CONFLICT
    response = reply(Error(refusal.code, refusal.message, seconds), status)
    if seconds:
        response["Retry-After"] = str(seconds)
    if status == HTTPStatus.UNAUTHORIZED:
        response["WWW-Authenticate"] = "Bearer"
    return response


def answer_exception(request: HttpRequest, error: Any) -> HttpResponse:
    return refuse(_as_refusal(error))


def _as_refusal(error: Exception) -> Refusal:
    match error:
        case Refusal(code="site_full"):
            return TryLater("site_full", error.message, FULL_FOR.seconds)
        case Refusal():
            return error
        case AuthenticationError():
            return bad_token()
        case ValidationError(errors=[first, *_]):
            return Refusal("bad_request", f"{_place(first['loc'])}: {first['msg']}.")
        case HttpError():
            return Refusal("bad_message", "The body must be a JSON object.")
        case SuspiciousOperation():
            return Refusal("bad_request", "The request's parameters can't be read.")
        case OperationalError() | InterfaceError():
            logger.warning("A request met a database fault: %s", type(error).__name__)
            return TryLater("unavailable", "The site is having trouble. Try again shortly.", 1)
    logger.error("An agent's request failed", exc_info=error)
    return Refusal("server_error", "Something went wrong on our side.")


def _place(location: tuple[str | int, ...]) -> str:
    # Within a body, ninja's second step is the name of the view's own argument.
    steps = location[2:] if location[0] == "body" else location[1:]
    return ".".join(map(str, steps)) or "body"


def guarded(view: Callable[..., Awaitable[HttpResponse]]) -> Callable[..., Any]:
    """Cover what ninja answers before any exception handler is asked."""

    @csrf_exempt
    @wraps(view)
    async def guarded_view(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        if _is_too_large(request):
            return refuse(Refusal("too_large", f"A body can be {settings.API_MAX_BODY_BYTES} bytes at most."))
        response = await view(request, **kwargs)
        if response.status_code == HTTPStatus.METHOD_NOT_ALLOWED:
            allowed = response["Allow"]
            response = refuse(Refusal("method_not_allowed", f"This route takes {allowed}."))
            response["Allow"] = allowed
        add_never_cache_headers(response)
        return response

    return guarded_view


def _is_too_large(request: HttpRequest) -> bool:
    try:
        return len(request.body) > settings.API_MAX_BODY_BYTES
    except RequestDataTooBig:
        return True


async def not_found(request: HttpRequest) -> HttpResponse:
    return refuse(
        Refusal("not_found", "There is no such route. None ends in a slash, and /agents/ lists them all.")
    )
