"""The cabinet's software, from the pins to the pixels.

Everything in this package is private and may change in any release. What is public is the
`speed-cabinet` command, the files it stores, and `firmware_sim`: see docs/architecture.md.
"""

__all__: list[str] = []
