"""The service menu's pages."""

from collections.abc import Callable
from typing import Any

from cabinet.view.pages.page import Page

PAINTERS: dict[type, Callable[[Page, Any], None]] = {}
