"""Reads the files that people upload, whatever they are about. Nothing here knows Django."""
