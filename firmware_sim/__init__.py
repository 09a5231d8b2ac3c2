"""Simulated switches for the cabinet: bouncing contacts on a virtual header, behind the real switch filter.

    panels = Panels()
    panels.press("p1.left", at_ms=0.0, contact=WORN)
    panels.press("p2.left", at_ms=0.4, contact=NEW)
    assert [event.button for event in panels.advance(ms=20)] == ["p1.left", "p2.left"]

The names below are public, and docs/simulator.md describes them. The modules beside this one are private.
"""

from firmware_sim._contacts import IDEAL, NEW, TYPICAL, WORN, Contact
from firmware_sim._header import Fault, VirtualHeader
from firmware_sim._panels import Event, Panels

__all__ = ["IDEAL", "NEW", "TYPICAL", "WORN", "Contact", "Event", "Fault", "Panels", "VirtualHeader"]
