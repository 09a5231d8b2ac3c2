"""The screens that are not a table. Each painter takes a `Page` and its scene."""
