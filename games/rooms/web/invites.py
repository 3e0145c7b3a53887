from dataclasses import dataclass

import segno
from django.conf import settings
from django.http import HttpRequest


@dataclass(frozen=True, slots=True)
class Invite:
    url: str

    @property
    def qr_code(self) -> str:
        return segno.make(self.url, micro=False).svg_data_uri(light="#fff", omitsize=True, border=2)


def invite_to(request: HttpRequest, path: str) -> Invite:
    """Prefers the site's public address, since the host may be on one that no other machine can reach."""
    return Invite(
        settings.SITE_URL.rstrip("/") + path if settings.SITE_URL else request.build_absolute_uri(path)
    )
