"""Arranges a finished game's record for the replay and its coach."""
