"""Geometry for the charts that the server draws. Each kind has a template in `templates/charts/`."""
