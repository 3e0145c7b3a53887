from typing import Any

from allauth.account.decorators import secure_admin_login
from django import forms
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin as DjangoUserAdmin
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from accounts import removal
from accounts.models import Player, User
from accounts.moderation import ask_why, given_reason, log_action
from accounts.names import clean_name
from accounts.players import rename

# The admin's own login page has no throttle.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]


@admin.register(User)
class UserAdmin(DjangoUserAdmin[User]):
    list_display = ["player", "email", "username", "is_staff", "is_active", "date_joined"]
    list_select_related = ["player"]
    search_fields = ["player__name", "email", "username"]
    ordering = ["-date_joined"]
    readonly_fields = ["player", "last_login", "date_joined"]
    fieldsets = [
        (None, {"fields": ["player", "username", "email", "password", "last_login", "date_joined"]}),
        ("Permissions", {"fields": ["is_active", "is_staff", "is_superuser", "groups", "user_permissions"]}),
    ]


class RenameForm(forms.ModelForm[Player]):
    class Meta:
        model = Player
        fields = ["name"]

    def clean_name(self) -> str:
        return clean_name(self.cleaned_data["name"], self.instance)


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
        chosen = list(players.filter(banned_at=None).exclude(kind=Player.Kind.BOT))
        if not chosen:
            self.message_user(request, "Those are bots, or are banned already.", "warning")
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
    def unban(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        chosen = list(players.exclude(banned_at=None))
        for player in chosen:
            with transaction.atomic():
                removal.unban(player)
                log_action(request, player, "Lifted the ban.")
        self.message_user(request, f"Bans lifted: {len(chosen)}.")

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        rename(obj, obj.name)

    def construct_change_message(self, request: HttpRequest, form: Any, *args: Any, **kwargs: Any) -> Any:
        return (
            f"Renamed from “{form.initial['name']}” to “{form.instance.name}”." if form.has_changed() else []
        )

    def has_change_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        fixed = obj is not None and (obj.kind == Player.Kind.BOT or obj.anonymised_at is not None)
        return not fixed and super().has_change_permission(request, obj)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        return False
