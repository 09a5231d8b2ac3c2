"""From presses to moves: seats, the lockout, the timed table, and the CPU.

Runs on the times that it is handed. Imports the rules, never the inputs or the screen.
"""
