"""The cabinet itself: one spec in, everything a maker needs out. Not part of the wheel.

`design` works out the two builds as solids in space and checks them. `draw` turns a build into files.
Both may import `cabinet`; nothing in `cabinet` imports them.
"""
