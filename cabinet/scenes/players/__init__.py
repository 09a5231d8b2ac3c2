"""Known players: signing in, choosing a name, and each one's own page."""
