"""Attract mode: what the cabinet shows while nobody is playing."""
