"""The cabinet's software, from the pins to the pixels.

Only `cabinet.testing` is public. Every other module here may change in any release: see docs/architecture.md.
"""

__all__: list[str] = []
