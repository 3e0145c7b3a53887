import secrets
from urllib.parse import urlsplit

from csp.constants import NONE, SELF
from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock

from config.settings.environment import DATA_DIR, env, text

SECRET_KEY_FILE = DATA_DIR / "secret_key"


def _generated_key() -> str:
    path = SECRET_KEY_FILE
    with FileLock(DATA_DIR / "secret_key.lock"):
        path.touch(mode=0o600)
        if not path.read_text().strip():
            path.write_text(secrets.token_urlsafe(50))
        return path.read_text().strip()


SECRET_KEY = text("SECRET_KEY") or _generated_key()
# Older releases ignored a key that starts with $, so their sessions are signed with the generated one.
SECRET_KEY_FALLBACKS = [_generated_key()] if SECRET_KEY.startswith("$") and SECRET_KEY_FILE.exists() else []

# Where other people reach the site, for links that are passed on. Empty means "as this request did".
SITE_URL = text("BURNCARD_SITE_URL").strip().rstrip("/")
_site = urlsplit(SITE_URL)
if SITE_URL and (_site.scheme not in ("http", "https") or not _site.hostname or _site.path):
    raise ImproperlyConfigured(f"BURNCARD_SITE_URL must look like https://play.example.com, not {SITE_URL}.")
# `serve` notes its address here, for commands that print a link.
SERVED_ADDRESS_FILE = DATA_DIR / "address"

ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *map(str.strip, env.list("ALLOWED_HOSTS", default=[]))]
if _site.hostname:
    ALLOWED_HOSTS.append(f"[{_site.hostname}]" if ":" in _site.hostname else _site.hostname)

# Set when, and only when, every request arrives through a TLS proxy.
HTTPS = env.bool("BURNCARD_HTTPS", False)
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if HTTPS else None
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = HTTPS
SECURE_REDIRECT_EXEMPT = [r"^healthz$", r"^metrics$"]
SECURE_HSTS_SECONDS = env.int("BURNCARD_HSTS_SECONDS", 365 * 24 * 3600) if HTTPS else 0
SECURE_HSTS_INCLUDE_SUBDOMAINS = HTTPS and env.bool("BURNCARD_HSTS_SUBDOMAINS", False)
SECURE_HSTS_PRELOAD = SECURE_HSTS_INCLUDE_SUBDOMAINS and env.bool("BURNCARD_HSTS_PRELOAD", False)
# Django recommends both of those, but they bind other sites on the domain and take months to undo.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
STAFF_OVER_HTTP = env.bool("BURNCARD_STAFF_OVER_HTTP", False)
# Browsers ignore this header on a plain-HTTP network address, and report it as an error.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if HTTPS else None

# Only our own files may run or style a page: no inline script, and no style attribute.
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "connect-src": [SELF],
        "img-src": [SELF, "data:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}

METRICS_TOKEN = text("BURNCARD_METRICS_TOKEN")

MAX_REQUEST_BYTES = env.int("BURNCARD_MAX_REQUEST_MB", 16) * 1024 * 1024
MAX_SOCKET_FRAME_BYTES = 64 * 1024
# Daphne holds outgoing messages to this limit too, so it leaves room for a rendered table.
MAX_SOCKET_MESSAGE_BYTES = 1024 * 1024
