"""Cards, the three games, and matches.

Pure: no pygame, clock, I/O or global randomness. Imports only the settings and the panel.
"""
