from django.contrib import admin

from games.staff.admin import curated, incidents, log, lots, reports, tables, users

__all__ = ["curated", "incidents", "log", "lots", "reports", "tables", "users"]

admin.site.site_header = admin.site.site_title = "Burncard staff"
admin.site.index_title = "The desk"
