"""The serial console, for a cabinet with no network. docs/console.md is its manual.

Bytes come off a `transport`, the `editor` makes lines of them, `commands` answer from the `context`, and a
`session` puts the answers as text or JSON. `server` runs all that on a thread; `client` is the laptop's end.
"""

from cabinet.system.console.context import ConsoleContext
from cabinet.system.console.server import Console

__all__ = ["Console", "ConsoleContext"]
