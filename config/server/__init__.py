"""The web server: Daphne, and what stands between it and the apps."""
