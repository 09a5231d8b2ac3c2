"""Generates the plans for the physical cabinet from one spec file. It is not part of the wheel.

There are two builds: the desk set and the cocktail table. `design` models each as 3D solids and checks it,
and `draw` turns it into files. Both may import `cabinet`, and nothing in `cabinet` imports them.
"""
