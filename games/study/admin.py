from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.moderation import ReadOnly
from games.archive.models import Visibility
from games.study.models import Review


@admin.register(Review)
class ReviewAdmin(ReadOnly, admin.ModelAdmin[Review]):
    # The decisions are left out: they tell of cards, which only the replay may show.
    fields = ("player", "game", "ended_at", "seat", "accuracy", "cost", "version")
    list_display = ("player", "game", "ended_at", "accuracy", "cost")
    list_filter = ["game", "version"]
    linked_lookups = ["player"]
    list_select_related = ["player"]
    search_fields = ["player__name"]
    ordering = ["-pk"]
    show_full_result_count = False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Review]:
        reviews = super().get_queryset(request).defer("decisions")
        return reviews.exclude(finished__visibility=Visibility.HIDDEN)
