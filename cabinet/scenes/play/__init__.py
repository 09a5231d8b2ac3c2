"""A visit and its matches: who is playing, each round, and pauses. `visit.py` gives the order of scenes."""
