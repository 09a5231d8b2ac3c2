"""The scenes of a visit, from the setup screen to the results. `visit.py` gives their order."""
