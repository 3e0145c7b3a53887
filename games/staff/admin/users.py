from allauth.account.admin import EmailAddress
from django.contrib import admin
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.admin import UserAdmin
from accounts.models import User
from games.staff.permissions import staff_group

# It only mirrors a user's address, and its action leaves no line in the log.
admin.site.unregister(EmailAddress)
admin.site.unregister(User)


@admin.register(User)
class StaffingUserAdmin(UserAdmin):
    actions = ["make_staff", "dismiss"]

    @admin.action(description="Give these users the staff's job", permissions=["change"])
    @transaction.atomic
    def make_staff(self, request: HttpRequest, users: QuerySet[User]) -> None:
        chosen = list(users)
        for user in chosen:
            User.objects.filter(pk=user.pk).update(is_staff=True)
            user.groups.add(staff_group())
            self.log_change(request, user, "Made a member of staff.")
        self.message_user(request, f"Users given the staff's job: {len(chosen)}.")

    @admin.action(description="Take the staff's job away", permissions=["change"])
    @transaction.atomic
    def dismiss(self, request: HttpRequest, users: QuerySet[User]) -> None:
        chosen = list(users.filter(is_staff=True, is_superuser=False))
        for user in chosen:
            User.objects.filter(pk=user.pk).update(is_staff=False)
            user.groups.remove(staff_group())
            self.log_change(request, user, "No longer a member of staff.")
        self.message_user(
            request, f"Users no longer on the staff: {len(chosen)}. Superusers are left as they are."
        )
