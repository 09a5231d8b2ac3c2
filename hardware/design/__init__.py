"""Models the two builds as 3D solids, and checks that they can be built. It writes no files."""
