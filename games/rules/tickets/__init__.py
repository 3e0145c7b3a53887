"""Polyzoa Tickets: one-tap bets against the house, on the next few cards."""
