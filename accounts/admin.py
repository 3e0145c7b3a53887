from typing import Any, cast

from django import forms
from django.contrib import admin
from django.contrib.auth import forms as auth
from django.contrib.auth.admin import UserAdmin as DjangoUserAdmin
from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from accounts import removal
from accounts.fields import OurTextFields, TextField
from accounts.models import Player, User
from accounts.moderation import FreshForm, ask_why, given_reason, log_action, reason_field
from accounts.names import clean_name
from accounts.players import rename_as_staff


class UsernameField(TextField, auth.UsernameField):
    """Django's normalises a username, which can lengthen it, before the length is checked again."""


class AddUserForm(OurTextFields, auth.AdminUserCreationForm[User]):
    class Meta:
        model = User
        fields = ["username"]
        field_classes = {"username": UsernameField}


class ChangeUserForm(FreshForm, auth.UserChangeForm[User]):
    reason = reason_field()

    class Meta(AddUserForm.Meta):
        pass


class PasswordForm(OurTextFields, auth.AdminPasswordChangeForm):  # type: ignore[type-arg]
    pass


@admin.register(User)
class UserAdmin(DjangoUserAdmin[User]):
    form = ChangeUserForm
    add_form = AddUserForm
    change_password_form = PasswordForm
    list_display = ["player", "email", "username", "is_staff", "is_active", "date_joined"]
    list_select_related = ["player"]
    search_fields = ["player__name", "email", "username"]
    ordering = ["-date_joined"]
    readonly_fields = ["player", "last_login", "date_joined"]
    fieldsets = [
        (None, {"fields": ["player", "username", "email", "password", "last_login", "date_joined"]}),
        (
            "Permissions",
            {
                "fields": [
                    "is_active",
                    "must_confirm",
                    "is_staff",
                    "is_superuser",
                    "groups",
                    "user_permissions",
                ]
            },
        ),
        (None, {"fields": ["reason", "last_log_line"]}),
    ]

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        # Hashed first, because Django runs this whole view in a transaction, which would hold up play.
        if request.method == "POST" and self.has_add_permission(request):
            cast(Any, request).password_hash = make_password(request.POST.get("password1", ""))
        return super().add_view(request, form_url, extra_context)

    def save_form(self, request: HttpRequest, form: Any, change: bool) -> Any:
        if change or not form.cleaned_data["set_usable_password"]:
            return super().save_form(request, form, change)
        form.instance.password = cast(Any, request).password_hash
        return forms.ModelForm.save(form, commit=False)

    def construct_change_message(self, request: HttpRequest, form: Any, *args: Any, **kwargs: Any) -> Any:
        if isinstance(form, ChangeUserForm):
            changed = ", ".join(str(form[name].label).lower() for name in form.changed_data) or "nothing"
            return f"Changed {changed}: {form.cleaned_data['reason']}"
        return super().construct_change_message(request, form, *args, **kwargs)


class RenameForm(forms.ModelForm[Player]):
    reason = reason_field()

    class Meta:
        model = Player
        fields = ["name"]

    def clean_name(self) -> str:
        return clean_name(self.cleaned_data["name"], self.instance, by_staff=True)


@admin.register(Player)
class PlayerAdmin(admin.ModelAdmin[Player]):
    form = RenameForm
    list_display = ["name", "role", "email", "banned_at", "created_at", "seen_at"]
    list_filter = ["kind", ("banned_at", admin.EmptyFieldListFilter), ("user", admin.EmptyFieldListFilter)]
    list_select_related = ["user", "owner"]
    search_fields = ["name", "user__email", "owner__email"]
    readonly_fields = ["role", "user", "owner", "created_at", "signed_up_at", "seen_at", "banned_at"]
    ordering = ["-pk"]
    actions = ["ban", "unban"]

    def role(self, player: Player) -> str:
        return (
            "Deleted" if player.anonymised_at else "Guest" if player.is_guest else player.get_kind_display()
        )

    def email(self, player: Player) -> str:
        user = player.user or player.owner
        return user.email if user else ""

    @admin.action(description="Ban from playing", permissions=["change"])
    def ban(self, request: HttpRequest, players: QuerySet[Player]) -> HttpResponse | None:
        chosen = self._bannable(request, players.filter(banned_at=None).exclude(kind=Player.Kind.BOT))
        if not chosen:
            self.message_user(request, "Nobody was banned. Bots and banned players are left out.", "warning")
            return None
        if (reason := given_reason(request)) is None:
            return ask_why(self, request, "Ban", chosen, "They and their agents leave their seats at once.")
        for player in chosen:
            with transaction.atomic():
                removal.ban(player)
                log_action(request, player, f"Banned: {reason}")
        self.message_user(request, f"Players banned: {len(chosen)}.")
        return None

    @admin.action(description="Lift the ban", permissions=["change"])
    def unban(self, request: HttpRequest, players: QuerySet[Player]) -> HttpResponse | None:
        chosen = self._bannable(request, players.exclude(banned_at=None), lifting=True)
        if not chosen:
            self.message_user(request, "No ban was lifted.", "warning")
            return None
        if (reason := given_reason(request)) is None:
            return ask_why(self, request, "Lift the ban", chosen, "They can play again at once.")
        for player in chosen:
            with transaction.atomic():
                removal.unban(player)
                log_action(request, player, f"Lifted the ban: {reason}")
        self.message_user(request, f"Bans lifted: {len(chosen)}.")
        return None

    def _bannable(
        self, request: HttpRequest, players: QuerySet[Player], *, lifting: bool = False
    ) -> list[Player]:
        """Those whose ban is for this user to decide. The others are named in a warning."""
        allowed = []
        for player in players:
            if player.user and player.user.is_superuser and not lifting:
                self.message_user(request, f"{player} is a superuser, and can't be banned.", "warning")
            elif not cast(User, request.user).outranks(player):
                self.message_user(request, f"{player} is on the staff, so ask a superuser.", "warning")
            else:
                allowed.append(player)
        return allowed

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        if "name" in form.changed_data:
            rename_as_staff(obj, obj.name)

    def construct_change_message(self, request: HttpRequest, form: Any, *args: Any, **kwargs: Any) -> Any:
        if "name" not in form.changed_data:
            return []
        return (
            f"Renamed from “{form.initial['name']}” to “{form.instance.name}”: {form.cleaned_data['reason']}"
        )

    def has_change_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        if obj and (
            obj.kind == Player.Kind.BOT or obj.anonymised_at or not cast(User, request.user).outranks(obj)
        ):
            return False
        return super().has_change_permission(request, obj)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        return False
