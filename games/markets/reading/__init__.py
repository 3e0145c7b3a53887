"""Files and replies in, readings out. Nothing here touches the database."""
