from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_http_methods

from accounts.visitors import current_player
from games.archive.access import open_game
from games.archive.files import as_file
from games.rules.verify import MAX_RECORD_BYTES
from games.study import checking
from games.study.forms import LookUpForm, UploadForm


@require_http_methods(["GET", "HEAD", "POST"])
@cache_control(private=True)
def verify(request: HttpRequest) -> HttpResponse:
    look_up, upload = LookUpForm(), UploadForm()
    found: dict[str, Any] = {}
    if request.method == "POST":
        upload = UploadForm(request.POST, request.FILES)
        if upload.is_valid():
            found = {
                "findings": checking.check_file(upload.cleaned_data["record"].read(MAX_RECORD_BYTES + 1))
            }
    elif "id" in request.GET or "seed" in request.GET:
        look_up = LookUpForm(request.GET)
        if look_up.is_valid():
            found = _look_up(request, look_up)
    return render(request, "study/verify.html", {"look_up": look_up, "upload": upload, **found})


def _look_up(request: HttpRequest, form: LookUpForm) -> dict[str, Any]:
    game_id, seed = form.cleaned_data["id"], form.cleaned_data["seed"]
    game = open_game(game_id, current_player(request))
    if seed:
        return {"game": game, "findings": checking.check_seed(game_id, seed, game.record if game else None)}
    if game:
        return {"game": game, "findings": checking.check_file(as_file(game.record))}
    form.add_error(
        "id",
        "No finished game that you can see has this id. A private game is only for those who played it. "
        "With its seed or its record, you can still check it.",
    )
    return {}
