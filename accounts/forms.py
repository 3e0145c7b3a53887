from typing import Any

from allauth.account import forms as allauth
from allauth.account.adapter import get_adapter
from allauth.core import context
from allauth.mfa.base import forms as mfa
from allauth.mfa.totp import forms as totp
from django import forms
from django.core.exceptions import ValidationError

from accounts.confirmation import confirmed_address, users_waiting_for
from accounts.doors import check_domain
from accounts.enrolment import CLAIM_FIELD, enrolment_of
from accounts.fields import LONGEST_PASSWORD, EmailField, OurTextFields, TextField
from accounts.locking import locked
from accounts.models import EMAIL_TAKEN, LONGEST_NAME, User
from accounts.this_site import mail_works
from accounts.time_zones import TimeZoneField, zone_names
from accounts.visitors import current_player
from games.rules.refusal import Refusal

PASSWORD_HINT = "At least 8 characters, and not a common one."


def name_field(**options: Any) -> TextField:
    attrs = {"autocomplete": "nickname", "spellcheck": "false", "dir": "auto"}
    return TextField(max_length=LONGEST_NAME, widget=forms.TextInput(attrs), **options)


class NameForm(forms.Form):
    name = name_field(help_text=f"What other players see. Up to {LONGEST_NAME} characters, in any script.")


class AgentForm(forms.Form):
    name = name_field(label="Agent's name", help_text="Always shown with an “agent” label.")


class TimeZoneForm(forms.Form):
    time_zone = TimeZoneField(
        choices=lambda: {"": "The same as my device", **zone_names()},
        required=False,
        help_text="Times are shown in it, and your daily streak goes by it.",
    )


class OwnerForm(forms.Form):
    """For a change that someone at a borrowed keyboard must not be able to make."""

    password = TextField(
        max_length=LONGEST_PASSWORD,
        label="Your password",
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user
        if not user.has_usable_password():
            # `owner_only` has had them log in again instead.
            del self.fields["password"]

    def clean_password(self) -> None:
        if not get_adapter().reauthenticate(self.user, self.cleaned_data["password"]):
            raise ValidationError("That isn't your password.")


class DeleteAccountForm(OwnerForm):
    def clean(self) -> None:
        if self.user.is_staff:
            # The log would no longer say who did what they did as staff.
            raise ValidationError("A staff account can't be deleted here. Ask for it to be deactivated.")


class ChangeEmailForm(OwnerForm):
    email = EmailField(label="New address")
    field_order = ["email", "password"]

    def clean_email(self) -> str:
        email: str = self.cleaned_data["email"]
        if self.user.must_confirm:
            check_domain(email)
        if email == confirmed_address(self.user).lower():
            raise ValidationError("That is your address already.")
        if not mail_works() and self.user.others_with_email(email).exists():
            raise ValidationError(EMAIL_TAKEN)
        return email

    def save(self) -> bool:
        """False if someone else took the address, or the account was deleted, at the last moment."""
        before = self.user.email
        try:
            with locked(self.user):
                self.user.email = self.cleaned_data["email"]
                self.user.save(update_fields=["email"])
        except ValidationError as lost_race:
            self.user.email = before
            self.add_error("email", lost_race)
        except Refusal as refusal:
            self.add_error(None, refusal.message)
        return not self.errors


class PlainFields(OurTextFields):
    """allauth repeats each label as a placeholder, and lists every password rule."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            field.widget.attrs.pop("placeholder", None)
            field.label = field.label and field.label.capitalize()
            if isinstance(field.widget, forms.PasswordInput):
                field.help_text = PASSWORD_HINT if name == "password1" else ""


class AsksAboutGuest(PlainFields):
    """Where a student is signed in, asks whether that is the visitor. See `accounts.enrolment`."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.guest = current_player(context.request)
        self.enrolment = enrolment_of(self.guest)
        if self.guest and self.enrolment:
            # Any answer but this guest's id means no, even one from a page that asked about another guest.
            answers = {
                "": "No, leave their place and marks alone",
                self.guest.pk: "Yes, move them to my account",
            }
            self.fields[CLAIM_FIELD] = TextField(
                label=f"This device is signed in to {self.enrolment.title} as {self.guest}. Is that you?",
                max_length=20,
                required=False,
                initial="",
                widget=forms.RadioSelect(choices=list(answers.items())),
            )


class LoginForm(AsksAboutGuest, allauth.LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"].label = "Name or email"
        self.fields["login"].widget.attrs.update(autocomplete="username", autocapitalize="none")


class NewPassword(PlainFields):
    user: User

    def clean_password1(self) -> Any:
        return get_adapter().clean_password(self.cleaned_data["password1"], user=self.user)


class SetPasswordForm(NewPassword, allauth.SetPasswordForm):  # type: ignore[misc]
    pass


class ReauthenticateForm(PlainFields, allauth.ReauthenticateForm):  # type: ignore[misc]
    pass


class ChangePasswordForm(NewPassword, allauth.ChangePasswordForm):  # type: ignore[misc]
    pass


class ResetPasswordForm(PlainFields, allauth.ResetPasswordForm):  # type: ignore[misc]
    def clean_email(self) -> str:
        """allauth would also count an address that an account has only asked for, perhaps mistyped."""
        email: str = self.cleaned_data["email"]
        users = list(User().others_with_email(email)) or users_waiting_for(email)
        self.users = [user for user in users if user.is_active]
        return email


class ResetPasswordKeyForm(NewPassword, allauth.ResetPasswordKeyForm):  # type: ignore[misc]
    pass


class CodeField(PlainFields):
    def clean_code(self) -> Any:
        # Apps show a code in two halves.
        self.cleaned_data["code"] = self.cleaned_data["code"].replace(" ", "")
        return super().clean_code()  # type: ignore[misc]


class CodeForm(CodeField, mfa.AuthenticateForm):  # type: ignore[misc]
    pass


class CodeAgainForm(CodeField, mfa.ReauthenticateForm):  # type: ignore[misc]
    pass


class FirstCodeForm(CodeField, totp.ActivateTOTPForm):  # type: ignore[misc]
    def __init__(self, data: Any = None, **kwargs: Any) -> None:
        # allauth makes a new key for an unbound form, and a phone may reload the page on return from the app.
        super().__init__(data or {}, **kwargs)
        self.is_bound = data is not None
