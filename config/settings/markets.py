"""The market catalogue and its live feed."""

from config.settings.environment import env, text

LIVE_MARKETS = env.bool("BURNCARD_LIVE_MARKETS", False)
LIVE_MARKETS_URL = text("BURNCARD_LIVE_MARKETS_URL", "https://gamma-api.polymarket.com")
# In dollars, for a whole event. Thinly traded markets move at random, and there are very many.
LIVE_MARKETS_MIN_VOLUME = env.int("BURNCARD_LIVE_MARKETS_MIN_VOLUME", 100_000)
