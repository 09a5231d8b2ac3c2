"""Makes a Pi boot into the game, and undoes that.

`plan` compares the system with what it should be, and returns the list of steps that would get it there.
So a dry run shows exactly what a real run does, and a second run does only what is still needed.
"""
