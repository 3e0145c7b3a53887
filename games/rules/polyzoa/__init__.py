"""What Books and Tickets share: the deck, the proof, the breakers and the table."""
