"""Built-in strategies, each a function from a seat's view to a list of commands."""
