"""What staff can read of the trainer. No page shows a puzzle, an answer or an exercise's cards."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.moderation import ReadOnly
from games.training.models import Attempt, Difficulty, Mistake, Run, Trainee


@admin.register(Trainee)
class TraineeAdmin(ReadOnly, admin.ModelAdmin[Trainee]):
    list_display = fields = ("player", "points", "attempts", "solved", "rated_at")
    list_select_related = ["player"]
    search_fields = ["player__name"]
    ordering = ["-rating"]

    @admin.display(description="rating", ordering="rating")
    def points(self, trainee: Trainee) -> int:
        return round(trainee.rating)


@admin.register(Difficulty)
class DifficultyAdmin(ReadOnly, admin.ModelAdmin[Difficulty]):
    list_display = fields = ("kind", "level", "hard", "points", "attempts", "success")
    list_filter = ["kind", "hard"]
    ordering = ["kind", "hard", "level"]

    @admin.display(description="rating", ordering="rating")
    def points(self, difficulty: Difficulty) -> int:
        return round(difficulty.rating)

    @admin.display(description="solved")
    def success(self, difficulty: Difficulty) -> str:
        return f"{difficulty.solved / max(difficulty.attempts, 1):.0%}"


@admin.register(Run)
class RunAdmin(ReadOnly, admin.ModelAdmin[Run]):
    list_display = fields = (
        "player",
        "mode",
        "key",
        "started_at",
        "finished_at",
        "answered",
        "solved",
        "score",
    )
    list_select_related = ["player"]
    search_fields = ["player__name", "=mode"]
    ordering = ["-pk"]
    show_full_result_count = False


@admin.register(Attempt)
class AttemptAdmin(ReadOnly, admin.ModelAdmin[Attempt]):
    """The times tell a program from a person. The answer is left out: it would give today's five away."""

    list_display = fields = (
        "player",
        "run",
        "number",
        "kind",
        "level",
        "served_at",
        "answered_at",
        "correct",
    )
    search_fields = ["=run__player__name"]
    ordering = ["-pk"]
    show_full_result_count = False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Attempt]:
        return super().get_queryset(request).select_related("run__player").defer("puzzle")

    def player(self, attempt: Attempt) -> str:
        return attempt.run.player.name


@admin.register(Mistake)
class MistakeAdmin(ReadOnly, admin.ModelAdmin[Mistake]):
    list_display = ("player", "kind", "step", "right_in_a_row")
    fields = (*list_display, "due_at")
    list_select_related = ["player"]
    search_fields = ["player__name"]
    ordering = ["-pk"]
    show_full_result_count = False
