"""Painters for the screens that are not a table. Each painter takes a `PagePainter` and its scene."""
