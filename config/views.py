import sys
from http import HTTPStatus

from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils.crypto import constant_time_compare
from django.views import defaults
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from prometheus_client import REGISTRY
from prometheus_client.exposition import choose_encoder

from accounts.doors import open_to_outsiders
from config import health
from games.rooms import resource_errors

RETRY_AFTER_SECONDS = 5


@require_safe
@never_cache
@open_to_outsiders
def healthz(request: HttpRequest) -> JsonResponse:
    report = health.report()
    healthy = set(report.values()) == {health.OK}
    return JsonResponse(report, status=HTTPStatus.OK if healthy else HTTPStatus.SERVICE_UNAVAILABLE)


@require_safe
@never_cache
@open_to_outsiders
def metrics(request: HttpRequest) -> HttpResponse:
    if not settings.METRICS_TOKEN:
        raise Http404
    if not constant_time_compare(
        request.headers.get("Authorization", ""), f"Bearer {settings.METRICS_TOKEN}"
    ):
        return HttpResponse(status=HTTPStatus.UNAUTHORIZED, headers={"WWW-Authenticate": "Bearer"})
    encode, content_type = choose_encoder(request.headers.get("Accept", ""))
    return HttpResponse(encode(REGISTRY), content_type=content_type)


def server_error(request: HttpRequest) -> HttpResponse:
    """A database that is full, busy or out of reach is no bug, so the visitor is asked to come back."""
    error = sys.exception()
    if error and (resource_errors.note(error) or isinstance(error, OperationalError | InterfaceError)):
        return HttpResponse(
            render_to_string("503.html"),
            status=HTTPStatus.SERVICE_UNAVAILABLE,
            headers={"Retry-After": str(RETRY_AFTER_SECONDS)},
        )
    return defaults.server_error(request)


@open_to_outsiders
def favicon(request: HttpRequest) -> HttpResponseRedirect:
    """Browsers ask for this on pages that name no icon, such as the admin and JSON."""
    return HttpResponseRedirect(static("img/mark.svg"))
