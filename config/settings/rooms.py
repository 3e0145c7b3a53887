"""Rooms, sockets and periodic jobs."""

from typing import Any

from config.settings.environment import env
from config.settings.services import REDIS_URL

# The rooms in active play at which the site is full. docs/performance.md has the measurements behind it.
# The embedded site is one process, so it has one core for everything.
MOST_ROOMS = env.int("BURNCARD_MOST_ROOMS", 1500 if REDIS_URL else 500)
OPEN_ROOMS_PER_PLAYER = env.int("BURNCARD_OPEN_ROOMS_PER_PLAYER", 20)
SOCKETS_PER_PLAYER = env.int("BURNCARD_SOCKETS_PER_PLAYER", 30)
SOCKETS_PER_ADDRESS = env.int("BURNCARD_SOCKETS_PER_ADDRESS", 600)
SOCKET_MESSAGES_PER_SECOND = env.int("BURNCARD_SOCKET_MESSAGES_PER_SECOND", 30)
SOCKET_MESSAGE_BURST = 120
COMMAND_MAX_CHARACTERS = 2000

# Seconds between runs of each function, in both modes.
PERIODIC_JOBS = {
    "games.rooms.janitor.tidy_waiting_rooms": 20,
    "games.rooms.janitor.clear_empty_rooms": 3600,
    "games.polyzoa.incidents.send_alerts": 20,
    # Often enough that a rating's change shows while its lot is still being revealed.
    "games.archive.follow_ups.work": 1,
    "leaderboards.ratings.updating.unlist_inactive_players": 600,
    "leaderboards.champions.crown": 60,
    "leaderboards.passing.tell": 120,
    "games.arena.director.direct": 1,
    "games.events.director.direct": 1,
    "games.rivals.waiting.tell": 10,
    "accounts.guests.clear_abandoned": 3600,
    "games.markets.feed.refresh_if_enabled": 1800,
    # A job for each channel, so that one which hangs holds up no other.
    "games.notices.push.send_due": 5,
    "games.notices.webhook.send_due": 10,
    "games.notices.mail.send_due": 60,
    "games.notices.telling.clear_old": 3600,
}

JOBS_QUEUE = "jobs"
# The default queue is the clock's alone. Any other task is a job.
CELERY_TASK_ROUTES = {"games.rooms.tasks.*": {"queue": "celery"}, "*": {"queue": JOBS_QUEUE}}
_SHORTEST_TIME_LIMIT, _TIME_TO_CLEAN_UP = 60, 10


def beat_schedule(jobs: dict[str, int]) -> dict[str, Any]:
    """Each run expires when the next is due, so a worker that was away finds no backlog."""
    schedule = {"sweep": {"task": "games.rooms.tasks.sweep", "schedule": 1.0, "options": {"expires": 2}}}
    for job, every in jobs.items():
        limit = max(every, _SHORTEST_TIME_LIMIT)
        options = {"expires": every, "soft_time_limit": limit, "time_limit": limit + _TIME_TO_CLEAN_UP}
        schedule[job] = {"task": job, "schedule": every, "options": options}
    return schedule


CELERY_BEAT_SCHEDULE = beat_schedule(PERIODIC_JOBS)
