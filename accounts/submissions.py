"""Makes every form safe to send twice: the view runs once, and each copy of the request gets its answer.

Django masks the CSRF token afresh for each page that it renders. Two requests with the same token, address
and fields are therefore one form sent twice, and a form needs nothing but its usual `{% csrf_token %}`.

An answer can hold a session cookie or an agent's token. It is stored encrypted, under a key that is worked
out from the request and never stored, so only a copy of that request can read it.
"""

import base64
import hashlib
import json
import pickle
import time
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta

from cryptography.fernet import Fernet
from django.conf import settings
from django.db import IntegrityError, transaction
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.connections import release_connection
from accounts.models import Submission

# A claim with no answer after this long belongs to a process that died, and a copy takes it over.
CLAIM_LASTS = timedelta(seconds=100)
ANSWER_LASTS = timedelta(seconds=30)
POLL_SECONDS = 0.1
# A longer answer is a download, which does no harm twice.
LONGEST_ANSWER_BYTES = 512 * 1024

Handler = Callable[[HttpRequest], HttpResponse]


@dataclass(frozen=True)
class SentForm:
    id: str
    browser: str
    cipher: Fernet


def answer_each_form_once(get_response: Handler) -> Handler:
    """Goes outside the session's middleware, so that the answer includes a new guest's cookie."""

    def middleware(request: HttpRequest) -> HttpResponse:
        form = _sent_form(request)
        if form is None:
            return get_response(request)
        while (first := _claim(form)) is not None:
            if form.browser not in (first.browser, first.browser_after):
                # Someone else's token, which the CSRF check refuses.
                return get_response(request)
            if first.answer is not None:
                return _unsealed(form, bytes(first.answer))
            release_connection()
            time.sleep(POLL_SECONDS)
        response = get_response(request)
        _keep(form, response)
        return response

    return middleware


def _sent_form(request: HttpRequest) -> SentForm | None:
    """Every browser that can send a form has the CSRF cookie, even one that has no session yet."""
    cookie = request.COOKIES.get(settings.CSRF_COOKIE_NAME)
    if request.method != "POST" or not cookie or "csrfmiddlewaretoken" not in request.POST:
        return None
    files = []
    for field, uploads in request.FILES.lists():
        for upload in uploads:
            files.append([field, upload.name, hashlib.file_digest(upload, "sha256").hexdigest()])
            upload.seek(0)
    content = json.dumps([request.get_full_path(), sorted(request.POST.lists()), files])
    key = base64.urlsafe_b64encode(_keyed_hash("key", content))
    return SentForm(_keyed_hash("id", content).hex(), _browser(cookie), Fernet(key))


def _browser(csrf_cookie: str) -> str:
    return _keyed_hash("browser", csrf_cookie).hex()


def _keyed_hash(purpose: str, text: str) -> bytes:
    return salted_hmac(f"form submission {purpose}", text, algorithm="sha256").digest()


def _claim(form: SentForm) -> Submission | None:
    """None if this request is the first, and is to run the view. Otherwise the first one's row."""
    while True:
        now = timezone.now()
        if first := Submission.objects.filter(pk=form.id, expires_at__gt=now).first():
            return first
        # Only a browser's latest form can be repeated: "Pause", "Resume", "Pause" is three things.
        superseded = Q(browser_after=form.browser) & ~Q(pk=form.id)
        stale = Submission.objects.filter(Q(expires_at__lte=now) | superseded)
        try:
            with transaction.atomic():
                Submission.objects.filter(pk__in=stale.select_for_update(skip_locked=True)).delete()
                Submission.objects.create(id=form.id, browser=form.browser, expires_at=now + CLAIM_LASTS)
        except IntegrityError:
            continue  # A copy claimed it first.
        return None


def _keep(form: SentForm, response: HttpResponse) -> None:
    claim = Submission.objects.filter(pk=form.id)
    if _was_refused(response) or response.streaming or len(response.content) > LONGEST_ANSWER_BYTES:
        claim.delete()
        return
    # Logging in replaces the CSRF cookie, and a late copy comes with the new one.
    new_cookie = response.cookies.get(settings.CSRF_COOKIE_NAME)
    claim.update(
        answer=form.cipher.encrypt(pickle.dumps(response)),
        browser_after=_browser(new_cookie.value) if new_cookie else form.browser,
        expires_at=timezone.now() + ANSWER_LASTS,
    )


def _was_refused(response: HttpResponse) -> bool:
    """Then nothing was done, and the same form may be tried again."""
    form = (getattr(response, "context_data", None) or {}).get("form")
    return response.status_code >= 400 or bool(getattr(form, "errors", None))


def _unsealed(form: SentForm, answer: bytes) -> HttpResponse:
    # Safe to unpickle, as in Django's own page cache: Fernet has checked that this site wrote it.
    response: HttpResponse = pickle.loads(form.cipher.decrypt(answer))
    return response
