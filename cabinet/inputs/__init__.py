"""From edges on the pins to presses in time order.

Imports only the settings and the panel: it knows nothing of cards or pixels.
"""
