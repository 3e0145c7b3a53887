"""Asking for a reset link. Every address is sent a mail, so no answer shows which ones have accounts."""

import logging
from typing import Any

from allauth.account import views as allauth
from django.conf import settings
from django.http import HttpResponse

logger = logging.getLogger(__name__)


class SaysWhetherMailWorks:
    def get_context_data(self, **context: Any) -> Any:
        prints_mail = settings.EMAIL_BACKEND == "django.core.mail.backends.console.EmailBackend"
        return super().get_context_data(**context, has_mail_server=not prints_mail)  # type: ignore[misc]


class ResetView(SaysWhetherMailWorks, allauth.PasswordResetView):  # type: ignore[misc]
    def form_valid(self, form: Any) -> HttpResponse:
        try:
            return super().form_valid(form)  # type: ignore[no-any-return]
        except OSError:
            logger.exception("The mail server did not take a message.")
            form.add_error(None, "We couldn't send you an email just now. Please try again later.")
            return self.form_invalid(form)  # type: ignore[no-any-return]


class ResetDoneView(SaysWhetherMailWorks, allauth.PasswordResetDoneView):  # type: ignore[misc]
    pass
