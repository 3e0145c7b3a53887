"""What the live templates need beyond a viewer's view, worked out from that view alone."""
