"""Rooms, sockets and periodic jobs."""

from config.settings.environment import env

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
    "games.courses.marking.mark_recent_work": 10,
    "games.arena.director.direct": 1,
    "accounts.guests.clear_abandoned": 3600,
    "games.markets.feed.refresh_if_enabled": 1800,
}

CELERY_BEAT_SCHEDULE = {
    # A sweep that waited in the queue is worthless: a fresher one is behind it.
    "sweep": {"task": "games.rooms.tasks.sweep", "schedule": 1.0, "options": {"expires": 2}},
    **{
        job: {
            "task": "games.rooms.tasks.start_job",
            "args": [job],
            "schedule": every,
            "options": {"expires": every},
        }
        for job, every in PERIODIC_JOBS.items()
    },
}
