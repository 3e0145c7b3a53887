import os

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
pages = get_asgi_application()

# These import models, so they have to wait until Django is set up.
from config.bad_input import without_unreadable_headers  # noqa: E402
from config.server.forms import finishing_forms  # noqa: E402
from config.server.routing import site  # noqa: E402

application = without_unreadable_headers(site(finishing_forms(pages)))
