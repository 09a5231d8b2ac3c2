"""From drawing commands to pixels: the pen, display lists, the art cache, and the two renderers.

Knows nothing of the game.
"""
