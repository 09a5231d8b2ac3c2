"""The keyboard, the mouse, gamepads and the window, and how they press the cabinet's buttons."""
