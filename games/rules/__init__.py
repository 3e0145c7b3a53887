"""The games as pure functions: no Django, no clock, no global randomness."""
