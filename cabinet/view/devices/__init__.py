"""The keyboard, the mouse, gamepads and the window, and how they work the buttons."""
