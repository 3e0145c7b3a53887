"""The trainer."""

from config.settings.environment import env

GUEST_PUZZLES_PER_DAY = env.int("BURNCARD_GUEST_PUZZLES_PER_DAY", 200)
PUZZLES_PER_DAY = env.int("BURNCARD_PUZZLES_PER_DAY", 3000)
