from contextlib import suppress

from csp.middleware import CSPMiddleware, PolicyParts
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponseBase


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
