"""Brightness to lamps: the flash limit, the PCA9685's driver, and the thread that works it.

Like `inputs`, it knows nothing of the game. docs/lamps.md is its manual.
"""
