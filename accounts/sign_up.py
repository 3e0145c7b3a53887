"""The forms that make an account, with a password or through a provider."""

from typing import Any

from allauth.account import forms as allauth
from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from allauth.core import context
from allauth.socialaccount import forms as social
from django.contrib import messages
from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect

from accounts import doors
from accounts.confirmation import ask_to_confirm
from accounts.enrolment import CLAIM_FIELD, may_take_over
from accounts.forms import AsksAboutGuest, name_field
from accounts.models import Site, User
from accounts.names import clean_name
from accounts.players import register
from accounts.providers import vouched_addresses
from accounts.this_site import mail_works, this_site


class NewAccountForm(AsksAboutGuest):
    name = name_field(label="Name", help_text="What other players see. You can change it later.")
    field_order = ["name", "email", "password1"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.guest and not may_take_over(self.guest, self.data.get(CLAIM_FIELD)):
            self.guest = None
        self.fields["name"].initial = self.guest and self.guest.name
        self.is_invited = doors.is_invited(context.request)
        self.fields["email"].help_text = "For resetting your password. Other players never see it."
        if this_site().sign_up == Site.SignUp.DOMAINS and not self.is_invited:
            self.fields["email"].help_text = f"Your address at {' or '.join(this_site().domains.split())}."

    def is_vouched_for(self, email: str) -> bool:
        return False

    def clean_name(self) -> str:
        return clean_name(self.cleaned_data["name"], self.guest, scope="")

    def clean_email(self) -> str:
        email: str = self.cleaned_data["email"]
        is_vouched_for = self.is_vouched_for(email)
        if not self.is_invited:
            doors.check_domain(email)
            if this_site().sign_up == Site.SignUp.DOMAINS and not (is_vouched_for or mail_works()):
                raise ValidationError("This site sends no email, so it can't confirm that address.")
        # Otherwise only the address's owner is told, by mail.
        if (is_vouched_for or not mail_works()) and User().others_with_email(email).exists():
            raise get_adapter().validation_error("email_taken")
        return email

    def try_save(self, request: HttpRequest) -> tuple[User | None, HttpResponse | None]:
        email = self.cleaned_data["email"]
        is_vouched_for = self.is_vouched_for(email)
        user: User = get_adapter().new_user(request)
        get_adapter().populate_username(request, user)
        # Hashed first, because on SQLite a transaction holds the one write lock that every move needs.
        user.password = make_password(self.cleaned_data.get("password1"))
        waits = mail_works() and not is_vouched_for
        user.email, user.must_confirm = "" if waits else email, waits
        try:
            with transaction.atomic():
                if self.is_invited or this_site().sign_up == Site.SignUp.INVITED:
                    doors.use_invitation(request)
                self.store(request, user)
                register(user, self.cleaned_data["name"], self.guest)
                EmailAddress.objects.create(
                    user=user, email=email, verified=is_vouched_for, primary=not waits
                )
        except ValidationError as lost_race:
            messages.error(request, lost_race.messages[0])
            return None, HttpResponseRedirect(request.get_full_path())
        if waits:
            ask_to_confirm(request, user, email)
        return user, None

    def store(self, request: HttpRequest, user: User) -> None:
        user.save()


class SignupForm(NewAccountForm, allauth.SignupForm):  # type: ignore[misc]
    pass


class ProviderSignupForm(NewAccountForm, social.SignupForm):  # type: ignore[misc]
    def is_vouched_for(self, email: str) -> bool:
        return email in vouched_addresses(self.sociallogin)

    def store(self, request: HttpRequest, user: User) -> None:
        self.sociallogin.user = user
        try:
            self.sociallogin.save(request, connect=True)
        except IntegrityError:
            raise ValidationError("You have just signed up in another window. Log in.") from None
