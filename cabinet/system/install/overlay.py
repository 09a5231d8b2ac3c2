"""Refuses to change a system whose root is an overlay, where every change is lost at the next boot."""

from cabinet.errors import CabinetError
from cabinet.system.config_txt import find_cmdline
from cabinet.system.os_files import System


def refuse_overlay_root(system: System) -> None:
    """Raise CabinetError, with the way to turn this overlay off, if the root is one."""
    if system.file_system(system.root) != "overlay":
        return
    cmdline = find_cmdline(system)[0] or "/boot/firmware/cmdline.txt"
    parameter = next((word for word in system.text(cmdline).split() if word.startswith("overlayroot=")), None)
    if parameter == "overlayroot=disabled" or (
        not parameter and "overlayroot=" in system.text("/proc/cmdline")
    ):
        steps = "It is already turned off for the next boot."
    else:
        # raspi-config removes only the exact text "overlayroot=tmpfs ", and reports success either way.
        edit = f"delete {parameter} from" if parameter else "add overlayroot=disabled to"
        steps = (
            f"To turn it off, {edit} the one line of {cmdline}; raspi-config cannot always do that. "
            f"If the file is read-only, first run: sudo mount -o remount,rw {system.boot_folder}"
        )
    raise CabinetError(
        "The overlay file system is on, so any change would vanish at the next boot. Nothing was changed.\n"
        f"{steps}\nThen restart, and do this again, with any `git pull` that came before it."
    )
