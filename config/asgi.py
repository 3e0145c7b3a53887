import os

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
pages = get_asgi_application()

# This imports models, so it has to wait until Django is set up.
from config.server.routing import site  # noqa: E402

application = site(pages)
