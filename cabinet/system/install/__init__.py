"""Makes a Pi boot into the game, and undoes that.

`plan` compares the system with what it should be and lists `steps`, so a dry run shows just what a real
one does, and a second run does only what has changed.
"""
