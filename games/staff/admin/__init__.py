from django.contrib import admin

from games.staff.admin import log, reports, users

__all__ = ["log", "reports", "users"]

admin.site.site_header = admin.site.site_title = "Burncard staff"
admin.site.index_title = "The desk"
