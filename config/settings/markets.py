"""The market catalogue and its live feed."""
