"""The serial console, for a cabinet with no network. docs/commands.md is its manual.

Bytes come from one of the `transports`. The `editor` makes lines of them, and `commands` answers each line
from the `context`. A `session` ties those together and formats the answers as text or JSON. `server` runs a
session on the cabinet, in its own thread, and `client` is the laptop's end.
"""

from cabinet.system.console.context import ConsoleContext
from cabinet.system.console.server import Console

__all__ = ["Console", "ConsoleContext"]
