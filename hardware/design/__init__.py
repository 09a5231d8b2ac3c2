"""The two builds as solids in space, and what they must satisfy. No files are written here."""
