"""The Pi as a computer: the installer, `doctor`, the serial console, the watchdog and shutting down.

Knows nothing of the scenes. The commands connect these parts to a running game.
"""
