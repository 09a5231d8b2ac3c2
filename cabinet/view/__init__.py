"""What is seen and heard: layout, art, animation, sound and the screen.

The only part of `cabinet` that imports pygame. It reads the scenes and never changes them. A painter
turns a scene into a display list with a `Pen`, and the `Screen` draws that list.
"""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")  # stdout belongs to the command
os.environ.setdefault("SDL_VIDEO_X11_WMCLASS", "speed-cabinet")
