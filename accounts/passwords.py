"""Hashing a password takes a core for a good part of a second, so a crowd has to take turns at it."""

import os
from http import HTTPStatus
from threading import BoundedSemaphore

from allauth.core.exceptions import ImmediateHttpResponse
from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.http import HttpResponse
from django.template.loader import render_to_string

from accounts.connections import release_connection

# Long enough for a class of 200 on two cores, and shorter than a form's claim in accounts.submissions.
LONGEST_WAIT_SECONDS = 90
RETRY_AFTER_SECONDS = 30

# In each process. A move then competes for the processor with a few hashes, and never with a whole class.
turns = BoundedSemaphore(max(2, (os.cpu_count() or 1) // 2))


class LimitedHasher(PBKDF2PasswordHasher):
    """Django's default hash, unchanged. Checking a password goes through `encode` as well."""

    def encode(self, password: str, salt: str, iterations: int | None = None) -> str:
        release_connection()
        if not turns.acquire(timeout=LONGEST_WAIT_SECONDS):
            # allauth's middleware sends this response, whichever view was running.
            raise ImmediateHttpResponse(_too_busy())
        try:
            return super().encode(password, salt, iterations)
        finally:
            turns.release()


def _too_busy() -> HttpResponse:
    return HttpResponse(
        render_to_string("accounts/too_busy.html"),
        status=HTTPStatus.SERVICE_UNAVAILABLE,
        headers={"Retry-After": str(RETRY_AFTER_SECONDS)},
    )
