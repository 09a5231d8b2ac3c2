"""The service menu's pages."""

from collections.abc import Callable
from typing import Any

from cabinet.scenes.service.checks import AuditPage, SwitchTest, TestPicture
from cabinet.scenes.service.menu import Menu
from cabinet.scenes.service.page import Confirm, Keypad, Message
from cabinet.scenes.service.wizard import Offer, Wizard
from cabinet.view.pages.page import Page
from cabinet.view.service import checks, menus, wizard

PAINTERS: dict[type, Callable[[Page, Any], None]] = {
    Menu: menus.paint_menu,
    Message: menus.paint_message,
    Confirm: menus.paint_confirm,
    Keypad: menus.paint_keypad,
    SwitchTest: checks.paint_switch_test,
    TestPicture: checks.paint_test_picture,
    AuditPage: checks.paint_audits,
    Offer: wizard.paint_offer,
    Wizard: wizard.paint_wizard,
}
