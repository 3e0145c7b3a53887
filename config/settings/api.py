"""Limits of the agents' interface."""
