"""Turns edges on the GPIO pins into button presses, in the order in which they happened.

A backend (`backends`) gives timestamped edges, the switch filter (`filter`) decides which are presses, and
`reader` runs the two together for the game. This package may import the settings and the panel's buttons. It
knows nothing of cards or pixels.
"""
