from games.polyzoa.admin import incidents, tables

__all__ = ["incidents", "tables"]
