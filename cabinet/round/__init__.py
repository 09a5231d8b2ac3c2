"""From presses to moves: seats, the lockout, the referee, its events, and snapshots of the cards.

Runs on the times that it is given. Imports the rules, and reads no clock or file.
"""
