"""Limits on competitions."""

from config.settings.environment import env

# Any more that are due wait their turn.
COMPETITIONS_AT_ONCE = env.int("BURNCARD_COMPETITIONS_AT_ONCE", 3)
COMPETITIONS_PER_HOLDER = 5
