"""Simulations and timings of the trainer. docs/training.md has the commands and their figures."""
