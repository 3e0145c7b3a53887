from contextlib import suppress
from http import HTTPStatus
from ipaddress import ip_address

from csp.middleware import CSPMiddleware, PolicyParts
from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

STAFF_PAGES = "/admin/"
PROXY_HEADERS = ("Forwarded", "X-Forwarded-For", "X-Real-IP")


class ContentSecurityPolicyMiddleware(CSPMiddleware):
    """Adds this host's sockets to the policy, because older Safari doesn't count them as 'self'."""

    def get_policy_parts(
        self, request: HttpRequest, response: HttpResponseBase, report_only: bool = False
    ) -> PolicyParts:
        parts = super().get_policy_parts(request, response, report_only)
        if not report_only:
            # A bad host has been refused already, and the page that says so opens no socket.
            with suppress(DisallowedHost):
                sockets = f"{'wss' if request.is_secure() else 'ws'}://{request.get_host()}"
                parts.update = {"connect-src": [sockets], **(parts.update or {})}
        return parts


class StaffPagesMiddleware(MiddlewareMixin):
    """Without HTTPS, others on the network could copy a staff login, so its pages stay on this machine."""

    def process_request(self, request: HttpRequest) -> HttpResponseBase | None:
        if not request.path_info.startswith(STAFF_PAGES):
            return None
        if request.is_secure() or settings.STAFF_OVER_HTTP or _is_from_this_machine(request):
            return None
        return render(request, "errors/staff_need_https.html", status=HTTPStatus.FORBIDDEN)


def _is_from_this_machine(request: HttpRequest) -> bool:
    if any(header in request.headers for header in PROXY_HEADERS):
        return False
    # SERVER_NAME is the address at which the connection arrived.
    client = request.META["REMOTE_ADDR"]
    return client == request.META["SERVER_NAME"] or ip_address(client).is_loopback
