"""Changing an email address, and confirming one."""

from typing import Any, cast

from allauth.account import views as allauth
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.decorators import method_decorator
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from accounts.confirmation import ask_to_confirm, confirmed_address, waiting_address
from accounts.forms import ChangeEmailForm
from accounts.login import owner_only
from accounts.models import User
from accounts.this_site import mail_works


@owner_only
@sensitive_post_parameters()
def change_email(request: HttpRequest) -> HttpResponse:
    form = ChangeEmailForm(cast(User, request.user), request.POST if request.method == "POST" else None)
    if form.is_valid():
        if mail_works():
            ask_to_confirm(request, form.user, form.cleaned_data["email"])
            return redirect("accounts:settings")
        if form.save():
            messages.success(request, f"Your email address is now {form.user.email}.")
            return redirect("accounts:settings")
    return render(request, "accounts/change_email.html", {"form": form})


@require_POST
@login_required
def send_link(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    if mail_works() and (email := waiting_address(user)):
        ask_to_confirm(request, user, email)
    return redirect("accounts:settings")


@method_decorator(login_required, name="dispatch")
class ConfirmView(allauth.ConfirmEmailView):  # type: ignore[misc]
    """Works only for the account that asked. Otherwise one careless click would vouch for a stranger."""

    def get_object(self, queryset: Any = None) -> Any:
        confirmation = super().get_object()
        if confirmation.email_address.user != self.request.user:
            raise Http404
        return confirmation

    def get_context_data(self, **kwargs: Any) -> Any:
        user = self.request.user
        is_done = confirmed_address(user) and not waiting_address(user)
        return super().get_context_data(is_done=is_done, **kwargs)

    def post(self, *args: Any, **kwargs: Any) -> Any:
        try:
            return super().post(*args, **kwargs)
        except Http404:
            return redirect(self.request.path)
