"""Lots that staff put together: what makes one playable, reading them from a file, and keeping them."""
