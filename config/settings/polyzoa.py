"""The Polyzoa tables."""
