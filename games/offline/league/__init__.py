"""A local league of strategy files, each in a process of its own. It needs no Django."""
