"""The `simulate` command of `manage.py` and of the client. It needs no Django."""
