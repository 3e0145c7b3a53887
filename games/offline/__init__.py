"""Play with no server: one loop, one ranking, and the commands `simulate` and `league`."""
