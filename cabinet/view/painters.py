"""Which painter paints which scene."""

from collections.abc import Callable
from typing import Any

from cabinet.scenes.attract import Notices, Records
from cabinet.scenes.briefing import Briefing
from cabinet.scenes.house_rules import HouseRules
from cabinet.scenes.initials import Initials
from cabinet.scenes.results import Results, Scoreboard
from cabinet.scenes.setup import Setup
from cabinet.view import service
from cabinet.view.pages import attract, results, setup
from cabinet.view.pages.page import Page
from cabinet.view.table.painter import TablePainter

__all__ = ["PAGES", "TablePainter"]

PAGES: dict[type, Callable[[Page, Any], None]] = {
    Notices: attract.paint_notices,
    Records: attract.paint_records,
    Setup: setup.paint_setup,
    HouseRules: setup.paint_house_rules,
    Briefing: setup.paint_briefing,
    Scoreboard: results.paint_scoreboard,
    Results: results.paint_results,
    Initials: results.paint_initials,
    **service.PAINTERS,
}
