"""From a user's table or files to batches of rows. Each source is settled once, here."""
