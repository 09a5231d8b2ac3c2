"""Checks of the computer: its model, settings, devices, storage, power and systemd unit."""

import os
import platform
import re
import struct
from pathlib import Path

from cabinet.errors import CabinetError
from cabinet.installed import COMMAND, INSTALL, UPDATE_CARD
from cabinet.settings.warnings import find_warnings
from cabinet.storage.records import database
from cabinet.system.doctor.findings import (
    IN_USE,
    NEW_CARD,
    NOT_A_PI,
    CheckContext,
    Finding,
    ok,
    problem,
    problem_from_error,
    skipped,
    warning,
)
from cabinet.system.doctor.probes import SoundReport
from cabinet.system.install.boot import is_console_on, uart_for
from cabinet.system.os_files import BOOT_LINK, DESKTOP_MASK, GAME_MASK

_LOW_DISK_BYTES = 100_000_000
_DEVICES_BY_GROUP = {
    "gpio": "/dev/gpiochip*",
    "video": "/dev/dri/card*",
    "render": "/dev/dri/renderD*",
    "audio": "/dev/snd/control*",
    "input": "/dev/input/event*",
}
# Bits of `vcgencmd get_throttled`. A low bit means "now". The bit 16 places higher means "since boot".
_UNDER_VOLTAGE, _SLOWED, _SINCE_BOOT = 0b0001, 0b1110, 16
_NO_FLAGS = warning(
    "The firmware could not be asked.",
    "Check that `vcgencmd get_throttled` runs.",
    "Power and heat cannot be checked here. Play is not affected.",
)


def model_and_python(context: CheckContext) -> Finding:
    model = context.system.model
    python = f"{8 * struct.calcsize('P')}-bit Python {platform.python_version()}"
    if not model:
        return ok(
            f"{platform.system()} on {platform.machine()}, {python}. Not a Pi, so {COMMAND} is the simulator."
        )
    detail = ", ".join(filter(None, [model, context.system.release("PRETTY_NAME"), python])) + "."
    if re.match(r"Raspberry Pi (Model|2|Zero(?! 2))", model):
        return warning(
            detail,
            f"This board is likely to be too slow. Run `{COMMAND} bench` to see.",
            "If play stutters, use a Pi 3, 4 or 5.",
        )
    return ok(detail)


def settings(context: CheckContext) -> Finding:
    if context.settings_error:
        fix = f"Correct the file, then run `{COMMAND} config check`. The other checks here used the defaults."
        return problem(context.settings_error, fix, "Restore a backup, from the service menu's Backup page.")
    if found := find_warnings(context.settings):
        return warning(" ".join(each.detail for each in found), " ".join(each.fix for each in found))
    return ok(
        f"{context.config} is good." if context.config.exists() else f"The defaults: no {context.config} yet."
    )


def permissions(context: CheckContext) -> Finding:
    """Whether this user may open each device that the game needs."""
    system = context.system
    if not system.model:
        return NOT_A_PI
    denied = {
        group: name
        for group, pattern in _DEVICES_BY_GROUP.items()
        for name in system.names(pattern)
        if not context.probes.may_use(system.path(name))
    }
    if denied:
        return problem(
            f"This user may not open {', '.join(denied.values())}.",
            f"Run `sudo usermod -aG {','.join(denied)} $USER`, then log in again.",
            UPDATE_CARD,
        )
    return ok("This user may open the pins, the screen, the sound and the keyboard.")


def _has_no_desktop(context: CheckContext) -> bool:
    """Whether this is a Pi on which the game would drive the screen and the sound card itself."""
    return bool(context.system.model) and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))


def display(context: CheckContext) -> Finding:
    system = context.system
    if context.game_is_running:
        return IN_USE
    own_screen = _has_no_desktop(context)
    if own_screen and not system.names("/dev/dri/card*"):
        fix = (
            f"Put dtoverlay=vc4-kms-v3d in {system.boot_folder or '/boot/firmware'}/config.txt, then restart."
        )
        return problem("The KMS display driver is not loaded.", fix)
    connectors = [system.text(name).strip() for name in system.names("/sys/class/drm/card*-*/status")]
    if own_screen and connectors and "connected" not in connectors:
        return problem("No monitor is connected.", "Plug one into the HDMI socket nearest the power lead.")
    try:
        driver, mode, is_slow = context.probes.display(
            "kmsdrm" if own_screen else None, context.settings.screen.size
        )
    except CabinetError as error:
        if own_screen:
            fix = f"{INSTALL} It needs pygame-ce and not pygame, and no desktop running."
            return problem(problem_from_error(error).detail, fix)
        return warning(
            problem_from_error(error).detail, f"Use a desktop, or `{COMMAND} demo --headless --frames DIR`."
        )
    if driver in ("dummy", "offscreen"):
        return warning(f"SDL's {driver} driver shows nothing.", "Unset SDL_VIDEODRIVER.")
    if is_slow:
        fix = (
            f"Run `{COMMAND} config set screen.size=auto`. If it is so already, try another lead or monitor."
        )
        return warning(f"The screen would run at {mode}, which is too slow for play.", fix)
    return ok(
        f"SDL's {driver} driver starts{f', in {mode}' if mode else ''}. `{COMMAND} bench` measures its speed."
    )


def sound(context: CheckContext) -> Finding:
    if context.game_is_running:
        return IN_USE
    own_card = _has_no_desktop(context)
    try:
        report = context.probes.sound(context.settings.sound.output, not own_card)
    except CabinetError as error:
        report = SoundReport(None, f"There is no sound: {error}")
    if report.problem:
        fix = (
            "Plug in a USB sound card or a monitor with speakers, or choose in the service menu, under Sound."
        )
        return warning(report.problem, fix if own_card else "Choose a sound output in the system's settings.")
    return ok(f"Sound goes to {report.output}. The service menu's Sound page has a test tone.")


def serial(context: CheckContext) -> Finding:
    """Whether the serial console's port exists and is free."""
    system, port = context.system, context.settings.console.port
    if not port:
        return skipped("The console is off: console.port is empty.")
    if not port.startswith("/") or "://" in port:
        return skipped(f"{port} is not a device file, so it is tried only when the game starts.")
    uart = uart_for(port, pi_5=system.is_pi_5)
    device = system.path(port)
    if not os.path.exists(device):  # noqa: PTH110 (Path.exists raises on a name that is too long)
        is_off = system.model and uart.config_line and not uart.warning
        fix = INSTALL if is_off else uart.warning or "Plug the adapter in, or correct console.port."
        return problem(f"There is no {port}.", fix, UPDATE_CARD if is_off else None)
    if not context.probes.may_use(device):
        return problem(
            f"This user may not open {port}.",
            "Run `sudo usermod -aG dialout $USER`, then log in again.",
            UPDATE_CARD,
        )
    # The firmware has replaced "serial0" with the port's real name by the time that the kernel sees it.
    if any(
        is_console_on(word, [device.name, device.resolve().name])
        for word in system.text("/proc/cmdline").split()
    ):
        return problem(f"The kernel's own login console is on {port}.", INSTALL, UPDATE_CARD)
    if system.model and uart.warning:
        return warning(uart.warning, "If your cable is on the header, change console.port and install again.")
    return ok(f"{port} at {context.settings.console.baud} baud.")


def storage(context: CheckContext) -> Finding:
    """Whether records can be saved, and will survive a restart."""
    folder = Path(os.path.realpath(context.data_folder))
    existing = next(path for path in (folder, *folder.parents) if os.path.exists(path))  # noqa: PTH110
    other_folder = "or name another folder with --data-dir"
    if not (existing.is_dir() and context.probes.may_use(existing)):
        return problem(
            f"Records cannot be saved in {existing}.",
            f"Make it yours and writable, {other_folder}.",
            f"Restart the cabinet. If this stays, its card is failing. {NEW_CARD}",
        )
    try:
        database.read_current(folder, thorough=True)
    except database.Damaged as error:
        return problem(
            str(error),
            "Start the game: it sets the file aside, and uses its last good copy.",
            "Restart the cabinet, which repairs the records from their last good copy.",
        )
    except CabinetError as error:
        return problem_from_error(error, "Check the disk, and the files' owner.")
    if context.system.model and context.system.file_system(folder) in ("overlay", "tmpfs"):
        fix = (
            f"Turn off the overlay file system in raspi-config, {other_folder}, on a partition of its own. "
            "The overlay spares that only with overlayroot=tmpfs:recurse=0 in cmdline.txt."
        )
        return warning(f"{folder} is in memory, so records are lost at each restart.", fix)
    free = context.probes.free_bytes(existing)
    if free < _LOW_DISK_BYTES:
        return warning(
            f"Only {free // 10**6} MB is free in {folder}.",
            "Make room, or lower storage.replay_mb.",
            "Give replays less room, under Settings and then Storage, or move the cabinet to a bigger card.",
        )
    return ok(f"{folder}, with {free // 10**6:,} MB free.")


def power(context: CheckContext) -> Finding:
    if not context.system.model:
        return NOT_A_PI
    if (flags := context.probes.throttle_flags()) is None:
        return _NO_FLAGS
    fix = "Use the official power supply, with a short lead, and feed lamps and amplifiers separately."
    if flags & _UNDER_VOLTAGE:
        return problem("Under-voltage now, which slows the Pi and can corrupt its card.", fix)
    if flags >> _SINCE_BOOT & _UNDER_VOLTAGE:
        return warning("There has been under-voltage since the Pi started.", fix)
    return ok("No under-voltage since the Pi started.")


def throttling(context: CheckContext) -> Finding:
    if not context.system.model:
        return NOT_A_PI
    if (flags := context.probes.throttle_flags()) is None:
        return _NO_FLAGS
    millidegrees = context.system.text("/sys/class/thermal/thermal_zone0/temp").strip()
    heat = f" It is at {int(millidegrees) // 1000} °C." if millidegrees.isdecimal() else ""
    under_voltage = (flags | flags >> _SINCE_BOOT) & _UNDER_VOLTAGE
    fix = "Put the power right first." if under_voltage else "Clear the vents, or fit a heat sink or a fan."
    if flags & _SLOWED:
        return problem(f"The processor is being slowed down now.{heat}", fix)
    if flags >> _SINCE_BOOT & _SLOWED:
        return warning(f"The processor has been slowed down since the Pi started.{heat}", fix)
    return ok(f"Full speed since the Pi started.{heat}")


def unit(context: CheckContext) -> Finding:
    """Whether the systemd unit is installed and running."""
    system = context.system
    if not system.model:
        return NOT_A_PI
    if not system.path(BOOT_LINK).is_symlink():
        return warning("The Pi does not boot into the game.", INSTALL, UPDATE_CARD)
    if GAME_MASK in system.text("/proc/cmdline").split():
        return warning("The game is masked.", f"Delete {GAME_MASK} from cmdline.txt, then restart.")
    has_desktop = system.path("/etc/systemd/system/display-manager.service").is_symlink()
    if has_desktop and not system.path(DESKTOP_MASK).is_symlink():
        return warning(
            "The desktop also starts at boot, and can keep the game from starting.", INSTALL, UPDATE_CARD
        )
    if system.text("/sys/module/kernel/parameters/consoleblank").strip() not in ("", "0"):
        return warning(
            "The screen will go blank, since button presses do not count as activity.", INSTALL, UPDATE_CARD
        )
    if not context.game_is_running:
        fix = (
            "Run `sudo systemctl start speed-cabinet`. If it stops again, see `journalctl -u speed-cabinet`."
        )
        return warning("Installed, but not running.", fix)
    return ok("Installed and running.")
