"""The simulator's window: what is drawn around the table."""
