from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from accounts.visitors import current_player
from games.study import archive


@require_safe
@cache_control(private=True)
def record(request: HttpRequest, game_id: UUID) -> HttpResponse:
    game = archive.open_game(game_id, current_player(request))
    if game is None:
        raise Http404
    disposition = content_disposition_header(as_attachment=True, filename=archive.file_name(game.record))
    return HttpResponse(
        archive.as_file(game.record), "application/json", headers={"Content-Disposition": disposition}
    )
