"""The service menu's Backup page: to a USB stick, and back from one."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial

from cabinet.errors import CabinetError
from cabinet.installed import COMMAND
from cabinet.scenes.maintenance import BackupFile, Backups
from cabinet.scenes.scene import Flow
from cabinet.scenes.service_menu.dialogs import Message
from cabinet.scenes.service_menu.item_list import Item, ItemList
from cabinet.scenes.service_menu.menu import Menu, Row
from cabinet.scenes.service_menu.navigation import confirm, run_menu, show
from cabinet.scenes.service_menu.page import Operator
from cabinet.scenes.service_menu.waiting import run_job, wait_for
from cabinet.settings import Settings
from cabinet.settings.build import Values, values_of

_LEAVE_IT_IN = "Leave the stick in, and the power on."
_TAKE_IT_OUT = "You can pull the stick out now."
# The settings that decide whether the buttons work at all.
_WIRING = ("pins.", "controls.", "input.backend")


def backup_menu(operator: Operator) -> Flow[None]:
    backups = operator.machine.maintenance.backups
    if backups is None:
        text = (
            "Only an installed cabinet uses a USB stick.\nTo back up, type in a terminal:\n"
            f"{COMMAND} backup FILE\nTo restore, quit the game and type:\n{COMMAND} restore FILE"
        )
        yield from show(Message(operator, "Backup", text, good=False))
        return
    rows = [
        Row(label, about, opens=partial(_reporting_errors, failure, partial(flow, backups)))
        for label, about, flow, failure in (
            (
                "Back up to a USB stick",
                "The settings, players, records and replays, in one new file. Plug the stick in first.",
                _back_up,
                "Not backed up",
            ),
            ("Restore from a USB stick", "Choose one of the stick's backups.", _restore, "Not restored"),
            (
                "Undo the last restore",
                "Go back to what it replaced. This needs no stick.",
                _undo,
                "Not undone",
            ),
        )
    ]
    yield from run_menu("Backup", rows, operator)


def _reporting_errors(title: str, flow: Callable[[Operator], Flow[None]], operator: Operator) -> Flow[None]:
    try:
        yield from flow(operator)
    except CabinetError as error:
        yield from show(Message(operator, title, str(error), good=False))


def _back_up(backups: Backups, operator: Operator) -> Flow[None]:
    saved = yield from run_job(operator, "Backing up", _LEAVE_IT_IN, backups.back_up)
    yield from show(Message(operator, "Backed up", f"{saved} {_TAKE_IT_OUT}", good=True))


def _restore(backups: Backups, operator: Operator) -> Flow[None]:
    files = yield from run_job(operator, "Reading the stick", _LEAVE_IT_IN, backups.on_stick)
    items = [Item(f"{f.saved_at:%Y-%m-%d}", f"{max(f.size_bytes / 1e6, 0.1):.1f} MB", f.name) for f in files]
    page = ItemList(operator, "Choose a backup", items, "Choose")
    yield from show(page)
    if page.picked:
        file = files[page.cursor]
        yield from _confirm_and_restore(backups, operator, file, file.name)


def _undo(backups: Backups, operator: Operator) -> Flow[None]:
    file = yield from run_job(operator, "Checking", "Leave the power on.", backups.last_replaced)
    yield from _confirm_and_restore(backups, operator, file, "What the last restore replaced")


def _confirm_and_restore(backups: Backups, operator: Operator, file: BackupFile, name: str) -> Flow[None]:
    machine, on_stick = operator.machine, not file.path.is_absolute()
    meanwhile = _LEAVE_IT_IN if on_stick else "Leave the power on."
    contents = yield from run_job(operator, "Checking", meanwhile, partial(backups.check, file))
    theirs = contents.settings.settings()
    keep = yield from _wiring_to_keep(operator, theirs)
    if keep is None:
        return
    text = f"{name} has {contents}. They replace this cabinet's, which are kept for Undo."
    if theirs.service.code not in ("", machine.settings.service.code):
        text += " It has another service code, which this menu will then ask for."
    if not (yield from confirm(operator, "Restore?", text)):
        return
    job: Future[list[str]] = machine.maintenance.start_job(partial(backups.restore, file, keep))
    try:
        warnings = yield from wait_for(operator, "Restoring", meanwhile, job)
        said = [
            *warnings,
            *([_TAKE_IT_OUT] if on_stick else []),
            "Press any button to start the game afresh.",
        ]
        yield from show(Message(operator, "Restored", " ".join(said), good=True))
    finally:
        # Even if this flow is interrupted: the next start would replace whatever was played from now on.
        job.add_done_callback(lambda done: None if done.exception() else machine.maintenance.restart_game())


def _wiring_to_keep(operator: Operator, theirs: Settings) -> Flow[Values | None]:
    """Asks, if the backup's wiring differs: the wrong one would leave no button to undo it with.

    Returns the settings to keep as they are, or None if the operator goes back.
    """
    ours = _wiring(operator.machine.settings)
    if ours == _wiring(theirs):
        return {}
    rows = [
        Row(label, about, opens=_no_page, verb="Choose")
        for label, about in (
            ("Keep the wiring in use", "The buttons go on working as they do now. All else is restored."),
            ("Use the backup's wiring", "Only if the buttons are wired as they were when it was made."),
        )
    ]
    menu = Menu(operator, "Its wiring differs", rows)
    yield from show(menu)
    return (ours, {})[menu.cursor] if menu.opened else None


def _no_page(_operator: Operator) -> Flow[None]:
    """For a row that is only chosen."""
    yield from ()


def _wiring(settings: Settings) -> Values:
    return {key: value for key, value in values_of(settings).items() if key.startswith(_WIRING)}
