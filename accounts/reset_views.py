"""Asking for a reset link. Every address is sent a mail, so no answer shows which ones have accounts."""

import logging
from http import HTTPStatus
from typing import Any

from allauth.account import views as allauth
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.this_site import mail_works
from accounts.throttle import Throttle

logger = logging.getLogger(__name__)

# Counted here, because allauth can't take back a try whose mail was never sent.
mails_to_one_address = Throttle("reset-mail", most=3, minutes=5)


class ResetView(allauth.PasswordResetView):  # type: ignore[misc]
    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        # The link would be printed where anyone who reads the log could use it.
        if not mail_works():
            return render(request, "accounts/reset_without_mail.html")
        return super().dispatch(request, *args, **kwargs)  # type: ignore[no-any-return]

    def form_valid(self, form: Any) -> HttpResponse:
        address = form.cleaned_data["email"].lower()
        if not mails_to_one_address.spend(address):
            return render(self.request, "429.html", status=HTTPStatus.TOO_MANY_REQUESTS)
        try:
            return super().form_valid(form)  # type: ignore[no-any-return]
        except OSError:
            mails_to_one_address.forget(address)
            logger.exception("The mail server did not take a message.")
            form.add_error(None, "We couldn't send you an email just now. Please try again later.")
            return self.form_invalid(form)  # type: ignore[no-any-return]
