"""Limits of the agents' interface. Each web process counts for itself."""

from config.settings.environment import env

API_REQUESTS_PER_SECOND = env.int("BURNCARD_API_REQUESTS_PER_SECOND", 50)
API_REQUEST_BURST = 300
API_NEW_ROOMS_PER_MINUTE = env.int("BURNCARD_API_NEW_ROOMS_PER_MINUTE", 60)
API_MAX_BODY_BYTES = 2000
# Under the idle timeouts of the usual proxies.
API_LONGEST_WAIT_SECONDS = 25
