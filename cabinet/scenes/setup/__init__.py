"""Choosing a match: the setup screen, the pages that open from it, and the briefing before the deal."""
