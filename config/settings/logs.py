from config.settings.environment import text
from config.settings.services import REDIS_URL

_FORMAT = text("BURNCARD_LOG_FORMAT", "json" if REDIS_URL else "text")

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"json": {"()": "config.logs.JsonFormatter"}, "text": {"()": "config.logs.TextFormatter"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": _FORMAT}},
    # Libraries stay at WARNING: below it Celery prints each task's eta, which is a window's secret lock time.
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        # Django's own handlers would mail out reports that hold the request.
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR"},
        **{
            package: {"level": text("BURNCARD_LOG_LEVEL", "INFO").upper()}
            for package in ("accounts", "config", "games", "leaderboards")
        },
    },
}
