"""Fills the demo site with games that bots really play."""
