"""The serial console, for a cabinet with no network. docs/console.md is its manual.

Bytes come off a `wire`, the `editor` makes lines of them, `commands` answer from the `desk`, and a
`session` puts the answers as text or JSON. `server` runs all that on a thread; `client` is the laptop's end.
"""

from cabinet.service.console.desk import Desk
from cabinet.service.console.server import Console

__all__ = ["Console", "Desk"]
