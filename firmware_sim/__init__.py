"""Simulated switches for the cabinet."""

from firmware_sim._contacts import IDEAL, NEW, TYPICAL, WORN, Contact
from firmware_sim._header import Fault, VirtualHeader

__all__ = ["IDEAL", "NEW", "TYPICAL", "WORN", "Contact", "Fault", "VirtualHeader"]
