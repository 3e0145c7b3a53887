"""Rooms, sockets and periodic jobs."""
