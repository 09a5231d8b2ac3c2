"""Functions that draw one piece of art onto a new surface. Sizes are in pixels.

Art that is white is tinted when it is put on the screen. `ArtCache` keeps what is drawn here.
"""
