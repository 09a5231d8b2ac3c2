"""Which painter paints which scene."""

from collections.abc import Callable
from typing import Any

from cabinet.scenes.attract.pages import Notices, Records
from cabinet.scenes.play.briefing import Briefing
from cabinet.scenes.play.house_rules import HouseRules
from cabinet.scenes.play.initials import Initials
from cabinet.scenes.play.results import Results, Scoreboard
from cabinet.scenes.play.setup import Setup
from cabinet.view import service_menu
from cabinet.view.pages import attract, results, setup
from cabinet.view.pages.page import PagePainter
from cabinet.view.table.painter import TablePainter

__all__ = ["PAGES", "TablePainter"]

PAGES: dict[type, Callable[[PagePainter, Any], None]] = {
    Notices: attract.paint_notices,
    Records: attract.paint_records,
    Setup: setup.paint_setup,
    HouseRules: setup.paint_house_rules,
    Briefing: setup.paint_briefing,
    Scoreboard: results.paint_scoreboard,
    Results: results.paint_results,
    Initials: results.paint_initials,
    **service_menu.PAINTERS,
}
