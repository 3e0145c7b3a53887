"""Everything that runs on a web process's event loop: sockets, pushes and the embedded clock."""
