from games.auction.admin import boosting, curated, moderation

__all__ = ["boosting", "curated", "moderation"]
