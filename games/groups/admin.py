from django.contrib import admin

from accounts.moderation import ReadOnly
from games.groups.models import Group


@admin.register(Group)
class GroupAdmin(ReadOnly, admin.ModelAdmin[Group]):
    list_display = ["code", "host", "game", "plan", "created_at", "finished_at"]
    list_select_related = ["host"]
    search_fields = ["=code", "host__name"]
    ordering = ["-created_at"]
