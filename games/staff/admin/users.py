from typing import Any, cast

from allauth.account.admin import EmailAddress
from allauth.mfa.admin import Authenticator
from allauth.socialaccount.admin import SocialAccount, SocialApp, SocialToken
from django.contrib import admin
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from accounts.admin import UserAdmin
from accounts.models import Player, User
from accounts.moderation import ask_why, given_reason
from accounts.removal import delete_user
from games.courses.teaching import courses_taught_only_by
from games.rooms.web.views import refusals_shown
from games.staff.permissions import staff_group

# It only mirrors a user's address, and its action leaves no line in the log.
admin.site.unregister(EmailAddress)
# These would show each app's secret, and let staff tie a provider's login to someone else's account.
admin.site.unregister([Authenticator, SocialAccount, SocialApp, SocialToken])
admin.site.unregister(User)


def _outranks(request: HttpRequest, user: User | None) -> bool:
    """A superuser may let other staff look after players' logins, but that gives them no hold on staff."""
    return user is None or cast(User, request.user).outranks(user.player)


@admin.register(User)
class StaffingUserAdmin(UserAdmin):
    actions = ["make_staff", "dismiss"]

    def has_appoint_permission(self, request: HttpRequest) -> bool:
        return cast(User, request.user).is_superuser

    def has_change_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return _outranks(request, obj) and super().has_change_permission(request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return _outranks(request, obj) and super().has_delete_permission(request, obj)

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        rights = ["is_staff", "is_superuser", "groups", "user_permissions"]
        return [*self.readonly_fields, *([] if self.has_appoint_permission(request) else rights)]

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Django refuses the deletion, and lists the reasons, if the last of these lists isn't empty."""
        *rest, protected = super().get_deleted_objects(objs, request)
        stranded = courses_taught_only_by(Player.objects.filter(user__in=objs))
        reasons = [
            f"Course: {each}, which would have no teacher. Hand it over or delete it." for each in stranded
        ]
        return *rest, [*protected, *reasons]

    def delete_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        with refusals_shown(request):
            return super().delete_view(request, *args, **kwargs)
        return redirect(request.path)

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        delete_user(obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        """One transaction each, since a deletion must begin with no locks held."""
        for user in queryset:
            with refusals_shown(request):
                delete_user(user)

    @admin.action(description="Give these users the staff's job", permissions=["appoint"])
    @transaction.atomic
    def make_staff(self, request: HttpRequest, users: QuerySet[User]) -> HttpResponse | None:
        chosen = list(users)
        if (reason := given_reason(request)) is None:
            return ask_why(self, request, "Give the staff's job", chosen, "They can use the desk at once.")
        for user in chosen:
            User.objects.filter(pk=user.pk).update(is_staff=True)
            user.groups.add(staff_group())
            self.log_change(request, user, f"Made a member of staff: {reason}")
        self.message_user(request, f"Users given the staff's job: {len(chosen)}.")
        return None

    @admin.action(description="Take the staff's job away", permissions=["appoint"])
    @transaction.atomic
    def dismiss(self, request: HttpRequest, users: QuerySet[User]) -> HttpResponse | None:
        chosen = list(users.filter(is_staff=True, is_superuser=False))
        if (reason := given_reason(request)) is None:
            return ask_why(self, request, "Take the staff's job away", chosen, "They can still play.")
        for user in chosen:
            User.objects.filter(pk=user.pk).update(is_staff=False)
            user.groups.remove(staff_group())
            self.log_change(request, user, f"No longer a member of staff: {reason}")
        self.message_user(
            request, f"Users no longer on the staff: {len(chosen)}. Superusers are left as they are."
        )
        return None
