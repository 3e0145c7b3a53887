"""Polyzoa Books: a call market on the next card, with the house as a backstop."""
