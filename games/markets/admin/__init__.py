from games.markets.admin.feed import FeedRunAdmin
from games.markets.admin.markets import MarketAdmin
from games.markets.admin.taste import TastelessSubjectAdmin

__all__ = ["FeedRunAdmin", "MarketAdmin", "TastelessSubjectAdmin"]
