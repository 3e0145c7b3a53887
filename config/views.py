from django.http import HttpRequest, HttpResponseRedirect
from django.templatetags.static import static


def favicon(request: HttpRequest) -> HttpResponseRedirect:
    """Browsers ask for this on pages that name no icon, such as the admin and JSON."""
    return HttpResponseRedirect(static("img/mark.svg"))
