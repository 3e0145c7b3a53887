"""The coach: what each decision cost, and what to say about it. It knows no Django."""
