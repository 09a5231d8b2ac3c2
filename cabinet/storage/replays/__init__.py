"""Replays of finished rounds: the value, its file format, and the folder that holds the files."""
