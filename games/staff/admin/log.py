from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.utils.html import format_html

from accounts.moderation import ReadOnly
from games.staff.log import staff_name


@admin.register(LogEntry)
class LogAdmin(ReadOnly, admin.ModelAdmin[LogEntry]):
    list_display = ["action_time", "who", "kind", "subject", "what"]
    list_display_links = None
    list_filter = ["action_flag", ("content_type", admin.RelatedOnlyFieldListFilter)]
    list_select_related = ["user__player", "content_type"]
    search_fields = ["object_repr", "change_message", "user__player__name"]
    show_full_result_count = False

    def who(self, entry: LogEntry) -> str:
        return staff_name(entry.user)

    def kind(self, entry: LogEntry) -> str:
        return entry.content_type.name.capitalize() if entry.content_type else ""

    def subject(self, entry: LogEntry) -> str:
        if entry.object_id and not entry.is_deletion() and (url := entry.get_admin_url()):
            return format_html('<a href="{}">{}</a>', url, entry.object_repr)
        return entry.object_repr

    def what(self, entry: LogEntry) -> str:
        return entry.get_change_message() or f"{entry.get_action_flag_display()}."
