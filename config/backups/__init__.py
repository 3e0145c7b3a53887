"""A backup is one file with the database and the secret key. Each kind of database has a module."""
