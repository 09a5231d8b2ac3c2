"""Scores, players, audits and credits: their values, their SQLite file, and their exports."""
