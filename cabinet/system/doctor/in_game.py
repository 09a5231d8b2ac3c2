"""`doctor` as the service menu and the serial console run it, for an owner who never logs in."""

import re
from dataclasses import replace

from cabinet.errors import BadInput
from cabinet.installed import COMMAND
from cabinet.scenes.maintenance import HealthCheck
from cabinet.storage.settings.file import combine, read_file
from cabinet.system.doctor import CheckContext, Finding, Status, run_checks

# These need devices that the game is using. Its notices say what is wrong with them.
_NOT_WHILE_PLAYING = ("switches", "display", "sound")
_NAMES_A_COMMAND = re.compile(rf"`|{re.escape(COMMAND)} config|sudo ")


def check_from_game(context: CheckContext) -> list[HealthCheck]:
    """The findings that apply here. `context.settings` are those in force, whatever their file now holds."""
    try:
        combine(read_file(context.config), {})
    except BadInput as error:
        context = replace(context, settings_error=str(error))
    return [
        HealthCheck(name, finding.status.value, finding.detail, _fix_for_owner(finding, context))
        for name, finding in run_checks(context, without=_NOT_WHILE_PLAYING).items()
        if finding.status is not Status.SKIPPED
    ]


def _fix_for_owner(finding: Finding, context: CheckContext) -> str | None:
    if not (finding.fix and context.game_is_running):  # whoever started the game by hand has a terminal
        return finding.fix
    if finding.fix_without_login:
        return finding.fix_without_login
    if _NAMES_A_COMMAND.search(finding.fix):
        return f"Restart the cabinet. If this stays, it needs someone who can log in: {finding.fix}"
    return finding.fix
