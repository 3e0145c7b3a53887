"""What the `simulate` command runs. It needs no database."""
