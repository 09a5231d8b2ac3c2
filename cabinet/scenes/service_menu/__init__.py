"""The service menu and the wiring wizard, worked from the seven buttons of either panel.

`flow.py` tells which page leads to which. Every page can be left with one button, and ends by itself
when nobody presses anything.
"""

from cabinet.scenes.service_menu.flow import (
    first_start,
    map_controls,
    service_menu,
    wiring_wizard,
    wiring_wizard_without_code,
)

__all__ = ["first_start", "map_controls", "service_menu", "wiring_wizard", "wiring_wizard_without_code"]
