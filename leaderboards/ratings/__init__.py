"""Ratings, worked out from the archive by a background job. docs/ratings.md explains them."""
