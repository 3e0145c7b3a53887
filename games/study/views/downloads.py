from io import BytesIO
from uuid import UUID
from zipfile import ZIP_DEFLATED, ZipFile

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from accounts.throttle import Throttle
from accounts.visitors import current_player
from games.study import archive

# A long career takes seconds to pack.
archives = Throttle("archive", most=10, minutes=60)


@require_safe
@cache_control(private=True)
def record(request: HttpRequest, game_id: UUID) -> HttpResponse:
    game = archive.open_game(game_id, current_player(request))
    if game is None:
        raise Http404
    return _attachment(archive.file_name(game.record), archive.as_file(game.record), "application/json")


@require_safe
@cache_control(private=True)
def all_records(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    if player is None:
        return redirect_to_login(request.path)
    if archives.is_spent(player.pk):
        messages.error(request, f"You can download all your records {archives.most} times an hour.")
        return redirect("study:me")
    archives.spend(player.pk)
    content = BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED) as bundle:
        for each in archive.records_of(player):
            bundle.writestr(archive.file_name(each), archive.as_file(each))
    return _attachment("burncard-records.zip", content.getvalue(), "application/zip")


def _attachment(name: str, content: bytes, content_type: str) -> HttpResponse:
    return HttpResponse(
        content, content_type, headers={"Content-Disposition": f'attachment; filename="{name}"'}
    )
