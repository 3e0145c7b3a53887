"""The database, channel layer and cache: embedded, or PostgreSQL and Redis when their URLs are set."""

from typing import Any

from django.core.exceptions import ImproperlyConfigured

from config.settings.environment import DATA_DIR, DEMO, env, text

DATABASE_URL = "" if DEMO else text("DATABASE_URL")
REDIS_URL = "" if DEMO else text("REDIS_URL")
EMBEDDED_DATABASE = DATA_DIR / "burncard.sqlite3"
# Without it, a command that lacks DATABASE_URL would quietly back up or serve a stale SQLite file.
USES_POSTGRESQL_FILE = DATA_DIR / "uses_postgresql"
if not DATABASE_URL and USES_POSTGRESQL_FILE.exists():
    raise ImproperlyConfigured(
        f"The site in {DATA_DIR} keeps its data in PostgreSQL, but DATABASE_URL is not set. "
        f"Set it or, to use this folder's SQLite file instead, delete {USES_POSTGRESQL_FILE}."
    )

_TIMEOUT_SECONDS = 5
# The reports' thread keeps one connection. Pages and health checks share the rest.
_SPARE_CONNECTIONS = 9

_database: dict[str, Any] = (
    env.db_url_config(DATABASE_URL)
    if DATABASE_URL
    else {"ENGINE": "django.db.backends.sqlite3", "NAME": EMBEDDED_DATABASE}
)
if _database.get("ENGINE", "").endswith("sqlite3"):
    DATABASE_THREADS = 1
    _database["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
    }
elif _database.get("ENGINE", "").endswith("postgresql"):
    _database["ENGINE"] = "config.postgres"
    DATABASE_THREADS = env.int("BURNCARD_DATABASE_THREADS", 2)
    # In transaction mode each transaction may get another connection, which has none of our cursors or plans.
    _behind_pooler = env.bool("BURNCARD_PGBOUNCER", False)
    _database["DISABLE_SERVER_SIDE_CURSORS"] = _database["BEHIND_POOLER"] = _behind_pooler
    _database["OPTIONS"] = {
        "connect_timeout": _TIMEOUT_SECONDS,
        # Give up on a server that has vanished from the network, after about 30 s and not two hours.
        "keepalives_idle": 10,
        "keepalives_interval": 5,
        "tcp_user_timeout": 30_000,
        # The statements of a move are then planned once for each connection.
        "server_side_binding": True,
        "prepare_threshold": None if _behind_pooler else 5,
        "pool": {
            "min_size": DATABASE_THREADS,
            "max_size": DATABASE_THREADS + _SPARE_CONNECTIONS,
            "timeout": _TIMEOUT_SECONDS,
            # Giving up soon restarts the back-off, which would otherwise outlast a long outage by minutes.
            "reconnect_timeout": 2,
        },
        **_database.get("OPTIONS", {}),
    }
else:
    raise ImproperlyConfigured("DATABASE_URL must look like postgres://user:password@host:5432/database.")
DATABASES = {"default": _database}

CHANNEL_LAYERS = {
    "default": {"BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer", "CONFIG": {"hosts": [REDIS_URL]}}
    if REDIS_URL
    else {"BACKEND": "channels.layers.InMemoryChannelLayer"}
}

CACHES = {
    "default": {
        "BACKEND": "config.cache.RedisOrMemoryCache",
        "LOCATION": REDIS_URL,
        "KEY_PREFIX": "burncard",
        "OPTIONS": {"socket_connect_timeout": 1, "socket_timeout": 1},
    }
    if REDIS_URL
    # Rate limits are counted here, and the default of 300 entries would forget them in a crowd.
    else {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "OPTIONS": {"MAX_ENTRIES": 20_000}}
}
