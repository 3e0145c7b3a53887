"""The broker and workers. Tasks are only hints: the database says what is due."""

import ssl

from config.settings.services import REDIS_URL

# Without a URL Celery would look for RabbitMQ on this machine.
CELERY_BROKER_URL = REDIS_URL or "memory://"
# Without this Celery accepts any certificate. Options in the address, such as ?ssl_ca_certs=, replace it.
CELERY_BROKER_USE_SSL = {"ssl_cert_reqs": ssl.CERT_REQUIRED} if REDIS_URL.startswith("rediss:") else None
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BROKER_CHANNEL_ERROR_RETRY = True
CELERY_BROKER_TRANSPORT_OPTIONS = {
    "socket_connect_timeout": 2,
    "socket_timeout": 5,
    "socket_keepalive": True,
}
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = False
# Celery closes the database connection around every task unless it is told to reuse it.
CELERY_DB_REUSE_MAX = 100_000
# The default scheduler keeps a file, which `kill -9` can corrupt and two beats can't share.
CELERY_BEAT_SCHEDULER = "celery.beat:Scheduler"
